"""Putting what a lexicographer asks for into a decision, with a sentence that says what it does."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from senseweave.base.errors import SpecError, first_few, unknown
from senseweave.base.files.sources import is_encodable
from senseweave.senses.arrangement import Group
from senseweave.senses.decisions import Action, Decision, counted, made_key
from senseweave.senses.lines import Quote
from senseweave.senses.revised import Revised
from senseweave.senses.saved import Verdict

LONGEST_NAME, LONGEST_DEFINITION = 500, 10_000

SenseName = str | int
"""A key, a number, or a label such as `2b`."""
LineIds = str | Iterable[str]


class Deciding:
    """Decisions on one word as it stands. Whether one can be applied is for `replay` to say."""

    def __init__(self, revised: Revised) -> None:
        self.revised, self.found = revised, revised.found

    def move(self, lines: LineIds, sense: SenseName) -> Decision:
        group, positions = self.group(sense).survivor, self.positions(lines)
        is_there = set(positions) <= set(self.revised.arrangement.members(group).tolist())
        done = f"Confirmed {counted(positions)} in" if is_there else f"Moved {counted(positions)} to"
        return _about(group, "move", f"{done} {_named(group)}.", lines=self._quotes(positions))

    def new_sense(self, lines: LineIds, name: str) -> Decision:
        quotes, name = self._quotes(self.positions(lines)), _checked(name, "name", LONGEST_NAME)
        made = f"the sense “{name}”" if name else "a new sense"
        return self._making("new-sense", f"Made {made} from {counted(quotes)}.", quotes, name)

    def discard(self, lines: LineIds) -> Decision:
        quotes = self._quotes(self.positions(lines))
        return Decision(action="discard", summary=f"Discarded {counted(quotes)}.", lines=quotes)

    def rename(self, sense: SenseName, name: str) -> Decision:
        group, name = self.group(sense), _checked(name, "name", LONGEST_NAME)
        summary = f"Renamed {_named(group)} as “{name}”." if name else f"Took back the name {_named(group)}."
        return _about(group, "rename", summary, text=name)

    def define(self, sense: SenseName, definition: str) -> Decision:
        group, text = self.group(sense), _checked(definition, "definition", LONGEST_DEFINITION)
        summary = f"Defined {_named(group)} as “{text}”." if text else f"Removed the definition of {_named(group)}."
        return _about(group, "define", summary, text=text)

    def set_pos(self, sense: SenseName, pos: str) -> Decision:
        group, pos = self.group(sense), _checked(pos, "part of speech", LONGEST_NAME)
        return _about(group, "set-pos", f"Set the part of speech of {_named(group)} to {pos or 'as found'}.", text=pos)

    def choose_examples(self, sense: SenseName, lines: LineIds) -> Decision:
        group, quotes = self.group(sense), self._quotes(self.positions(lines, may_be_none=True))
        chosen = counted(quotes) if quotes else "the automatic choice"
        return _about(group, "choose-examples", f"Took {chosen} as the examples of {_named(group)}.", lines=quotes)

    def merge(self, sense: SenseName, into: SenseName) -> Decision:
        group, other = self.group(sense), self.group(into).survivor
        if group.survivor is other:
            raise SpecError(f"these are one sense already, {_named(other)}. Choose two.")
        return _joining(group, other, "merge", f"Merged {_named(group)} into {_named(other)}.")

    def nest(self, sense: SenseName, under: SenseName | None) -> Decision:
        group = self.group(sense)
        if under is None:
            number = self.revised.arrangement.free_number()
            return _about(group, "nest", f"Made {_named(group)} a sense of its own.", number=number)
        parent = self.group(under).survivor
        return _joining(group, parent, "nest", f"Nested {_named(group)} under {_named(parent)}.")

    def reorder(self, senses: Sequence[SenseName]) -> Decision:
        groups = list(dict.fromkeys(self.group(sense).survivor for sense in senses))
        if len({group.parent for group in groups}) != 1:
            raise SpecError("give some senses to put in order, or some subsenses of one sense.")
        summary = f"Put in order: {first_few(map(_named, groups))}."
        return Decision(action="reorder", summary=summary, others=[group.key for group in groups])

    def judge(self, sense: SenseName, verdict: str, entry: str) -> Decision:
        group = self.group(sense)
        if verdict not in get_args(Verdict):
            raise SpecError(unknown("verdict", verdict, filter(None, get_args(Verdict))))
        if bool(entry) != (verdict == "known"):
            raise SpecError("the verdict 'known' needs the id of a dictionary's sense, and no other verdict takes one.")
        summaries = {
            "accepted": f"Accepted {_named(group)} as a new sense.",
            "rejected": f"Rejected {_named(group)} as a new sense.",
            "known": f"Identified {_named(group)} with the dictionary's sense {entry}.",
            "": f"Took back the verdict on {_named(group)}.",
        }
        return _about(group, "judge", summaries[verdict], verdict=verdict, text=entry)

    def resort(self, placed: Mapping[Group, Sequence[int]]) -> Decision:
        moved = [line for lines in placed.values() for line in lines]
        quotes = {group.key: self._bare_quotes(lines) for group, lines in placed.items()}
        return Decision(action="resort", summary=f"Re-sorted the rest, which moved {counted(moved)}.", placed=quotes)

    def split(self, group: Group, lines: Sequence[int], name: str) -> Decision:
        return self._making("split", f"Split {counted(lines)} from {_named(group)}.", self._bare_quotes(lines), name)

    def group(self, sense: SenseName) -> Group:
        by_label = {self.revised.label(group): group for group in self.revised.numbers}
        if group := by_label.get(str(sense)) or self.revised.arrangement.by_key.get(str(sense)):
            return group
        raise SpecError(f"'{self.found.word.word}' has no sense '{sense}'. Its senses are {first_few(by_label, 40)}.")

    def positions(self, lines: LineIds, may_be_none: bool = False) -> list[int]:
        ids = [lines] if isinstance(lines, str) else list(lines)
        if absent := [name for name in ids if not isinstance(name, str) or name not in self.found.positions]:
            raise SpecError(f"'{self.found.word.word}' has no line with the id {first_few(absent)}.")
        if not (ids or may_be_none):
            raise SpecError("give at least one line.")
        return list(dict.fromkeys(self.found.positions[name] for name in ids))

    def _making(self, action: Action, summary: str, lines: list[Quote], name: str) -> Decision:
        number = self.revised.arrangement.free_number()
        return Decision(action=action, summary=summary, sense=made_key(), lines=lines, text=name, number=number)

    def _quotes(self, positions: Sequence[int]) -> list[Quote]:
        return [Quote.of(self.found.lines[line]) for line in positions]

    def _bare_quotes(self, positions: Sequence[int]) -> list[Quote]:
        """Teaching may move very many lines, and nobody will miss the text of one."""
        return [Quote(self.found.keys[line], self.found.lines[line].id) for line in positions]


def _about(group: Group, action: Action, summary: str, **more: Any) -> Decision:
    return Decision(action=action, summary=summary, sense=group.key, **more)


def _joining(group: Group, other: Group, action: Action, summary: str) -> Decision:
    joined = [each.key for each in (group, other) if not each.is_partial]
    return _about(group, action, summary, others=[other.key], joined=joined)


def _named(group: Group) -> str:
    return f"“{group.shown_name}”"


def _checked(text: object, what: str, longest: int) -> str:
    if not isinstance(text, str) or not is_encodable(text):
        raise SpecError(f"a {what} must be text.")
    if len(text) > longest:
        raise SpecError(f"a {what} may have {longest:,} characters, and this has {len(text):,}. Shorten it.")
    return text.strip()
