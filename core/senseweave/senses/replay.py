"""What each decision does. A word's history is played over its senses as they were found."""

import itertools
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from senseweave.senses.arrangement import DISCARDED, JUDGED, NOWHERE, SORTED, Arrangement, Group
from senseweave.senses.carrying import Carrying
from senseweave.senses.decisions import Decision, Entry, Finding
from senseweave.senses.lines import FoundLines, Quote
from senseweave.senses.saved import SUBSENSE_LETTERS

DESCRIBING = ("rename", "define", "set-pos", "judge")


class Inapplicable(Exception):
    """The message says why."""


def replay(found: FoundLines, entries: Sequence[Entry], findings: Mapping[str, Finding]) -> Arrangement:
    arrangement = Arrangement(found)
    carrying = Carrying(arrangement, findings)
    carrying.find_senses([entry.decision for entry in entries])
    for basis, of_one_run in itertools.groupby(entries, lambda entry: entry.decision.basis):
        for entry in of_one_run:
            try:
                ACTIONS[entry.decision.action](arrangement, entry.decision)
                _check_lines(found, entry.decision)
            except Inapplicable as problem:
                arrangement.problems[entry.uid] = str(problem)
        carrying.bring_along(basis)
    for entry in entries:
        if entry.decision.action in DESCRIBING and entry.uid not in arrangement.problems:
            group = arrangement.by_key[entry.decision.sense]
            if not group.merged_into and not len(arrangement.members(group)):
                arrangement.problems[entry.uid] = "The sense has no lines now."
    return arrangement


def _check_lines(found: FoundLines, decision: Decision) -> None:
    quotes = [*decision.lines, *(quote for own in decision.placed.values() for quote in own)]
    if gone := [quote for quote in quotes if not found.find(quote)]:
        which = "Its line is" if len(quotes) == 1 else f"{len(gone):,} of its {len(quotes):,} lines are"
        shown = "".join(f" “{quote}”" for quote in gone[:3] if quote.left or quote.right)
        raise Inapplicable(f"{which} no longer among the word's usages.{shown}")


def _lines(arrangement: Arrangement, quotes: Sequence[Quote]) -> list[int]:
    return list(dict.fromkeys(line for quote in quotes for line in arrangement.found.find(quote)))


def _destination(arrangement: Arrangement, key: str) -> Group:
    if key not in arrangement.by_key:
        raise Inapplicable("The step that made its sense is undone.")
    group = arrangement.by_key[key].survivor
    group.is_decided = True
    return group


def _subject(arrangement: Arrangement, key: str) -> Group:
    """What is said of a sense does not hold for one that has taken it in."""
    group = _destination(arrangement, key)
    if arrangement.by_key[key] is not group:
        raise Inapplicable(f"The sense was merged into “{group.shown_name}”.")
    return group


def _made(arrangement: Arrangement, decision: Decision) -> Group:
    if decision.sense not in arrangement.by_key:
        group = arrangement.add(decision.sense, pos=arrangement.found.word.pos)
        group.number, group.name = arrangement.free_number(decision.number), decision.text
    return _destination(arrangement, decision.sense)


def _move(arrangement: Arrangement, decision: Decision) -> None:
    arrangement.place(_lines(arrangement, decision.lines), _destination(arrangement, decision.sense), JUDGED)


def _new_sense(arrangement: Arrangement, decision: Decision) -> None:
    arrangement.place(_lines(arrangement, decision.lines), _made(arrangement, decision), JUDGED)


def _discard(arrangement: Arrangement, decision: Decision) -> None:
    lines = _lines(arrangement, decision.lines)
    if not (np.delete(arrangement.homes, lines) != NOWHERE).any():
        raise Inapplicable("A word must keep at least one line.")
    arrangement.homes[lines], arrangement.states[lines] = NOWHERE, DISCARDED


def _rename(arrangement: Arrangement, decision: Decision) -> None:
    _subject(arrangement, decision.sense).name = decision.text


def _define(arrangement: Arrangement, decision: Decision) -> None:
    _subject(arrangement, decision.sense).definition = decision.text


def _set_pos(arrangement: Arrangement, decision: Decision) -> None:
    _subject(arrangement, decision.sense).given_pos = decision.text


def _choose_examples(arrangement: Arrangement, decision: Decision) -> None:
    """To choose a line is also to say that it has the sense."""
    group = _subject(arrangement, decision.sense)
    group.chosen = _lines(arrangement, decision.lines)
    arrangement.place(group.chosen, group, JUDGED)


def _merge(arrangement: Arrangement, decision: Decision) -> None:
    into = _destination(arrangement, decision.others[0])
    if _destination(arrangement, decision.sense) is into:
        return
    group = _subject(arrangement, decision.sense)
    if into.parent is group:
        raise Inapplicable("A sense cannot be merged into its own subsense.")
    arrangement.merge(group, into)


def _nest(arrangement: Arrangement, decision: Decision) -> None:
    group = _subject(arrangement, decision.sense)
    if not decision.others:
        if group.parent:
            group.pos, group.parent = group.pos or group.parent.pos, None
            group.number = group.number or arrangement.free_number(decision.number)
            _put_last(arrangement, group)
        return
    parent = _destination(arrangement, decision.others[0])
    if parent is group:
        raise Inapplicable("A sense cannot be nested under itself.")
    if parent.parent:
        raise Inapplicable("A subsense cannot have subsenses.")
    if len(arrangement.standing(parent)) >= len(SUBSENSE_LETTERS):
        raise Inapplicable(f"A sense can have at most {len(SUBSENSE_LETTERS)} subsenses.")
    for child in arrangement.children(group):
        if child.is_decided:  # so that its name and definition are not lost
            child.parent = parent
        else:
            arrangement.merge(child, group)
    group.parent = parent
    _put_last(arrangement, group)


def _put_last(arrangement: Arrangement, group: Group) -> None:
    arrangement.order.remove(group)
    arrangement.order.append(group)


def _reorder(arrangement: Arrangement, decision: Decision) -> None:
    known = (arrangement.by_key[key].survivor for key in decision.others if key in arrangement.by_key)
    first = list(dict.fromkeys(known))
    arrangement.order = first + [group for group in arrangement.order if group not in first]
    arrangement.is_reordered |= any(group.parent is None for group in first)


def _judge(arrangement: Arrangement, decision: Decision) -> None:
    group = _subject(arrangement, decision.sense)
    if group.parent:
        raise Inapplicable("A verdict is given on a sense, and this is a subsense.")
    group.verdict, group.verdict_entry = decision.verdict, decision.text
    if decision.text and decision.text not in {entry.id for entry in arrangement.found.word.entries}:
        raise Inapplicable(f"The dictionary has no sense '{decision.text}' of this word.")


def _sort(arrangement: Arrangement, quotes: Sequence[Quote], group: Group) -> list[int]:
    """What the lexicographer has judged stays where it is."""
    lines = [line for line in _lines(arrangement, quotes) if arrangement.states[line] < JUDGED]
    arrangement.place(lines, group, SORTED)
    return lines


def _resort(arrangement: Arrangement, decision: Decision) -> None:
    for key, quotes in decision.placed.items():
        if key in arrangement.by_key:
            _sort(arrangement, quotes, arrangement.by_key[key].survivor)
    if not decision.placed.keys() <= arrangement.by_key.keys():
        raise Inapplicable("The step that made one of its senses is undone.")


def _split(arrangement: Arrangement, decision: Decision) -> None:
    group = _made(arrangement, decision)
    arrangement.clusters[_sort(arrangement, decision.lines, group)] = group.index


def _stranded(arrangement: Arrangement, decision: Decision) -> None:
    raise Inapplicable(decision.text)


ACTIONS: dict[str, Callable[[Arrangement, Decision], None]] = {
    "move": _move,
    "new-sense": _new_sense,
    "discard": _discard,
    "rename": _rename,
    "define": _define,
    "set-pos": _set_pos,
    "choose-examples": _choose_examples,
    "merge": _merge,
    "nest": _nest,
    "reorder": _reorder,
    "judge": _judge,
    "resort": _resort,
    "split": _split,
    "stranded": _stranded,
}
