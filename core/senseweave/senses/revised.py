"""A word's entry after decisions: every count is taken again, and what only clustering can tell is withheld."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.senses import explain
from senseweave.senses.arrangement import JUDGED, NOWHERE, STATES, Arrangement, Group
from senseweave.senses.decisions import found_key
from senseweave.senses.examples import EXAMPLES
from senseweave.senses.lines import Line, basis_of
from senseweave.senses.saved import SUBSENSE_LETTERS, SavedUsage, Sense, Subsense, WordSenses, subsense_label
from senseweave.senses.sketch import NEARBY, sketch
from senseweave.senses.spread import spreads


def keyed(word: WordSenses) -> WordSenses:
    """A word that has no decisions, with the keys by which they would name its senses."""
    basis, senses = basis_of(word), []
    for sense in word.senses:
        subsenses = [
            each.model_copy(update={"key": found_key(basis, subsense_label(sense.number, each.number))})
            for each in sense.subsenses
        ]
        changes = {"key": found_key(basis, sense.number), "colour": sense.number, "subsenses": subsenses}
        senses.append(sense.model_copy(update=changes))
    return word.model_copy(update={"senses": senses})


class Revised:
    def __init__(self, arrangement: Arrangement) -> None:
        self.arrangement, self.found, self.tops = arrangement, arrangement.found, arrangement.tops()
        self.groups = arrangement.standing()
        self.subsenses = {group: arrangement.standing(group)[: len(SUBSENSE_LETTERS)] for group in self.groups}
        self.numbers: dict[Group, int] = {}
        """Of a sense within the word, and of a subsense within its sense."""
        for place, group in enumerate(self.groups, 1):
            self.numbers[group] = place if arrangement.is_reordered else group.number
            self.numbers |= {child: number for number, child in enumerate(self.subsenses[group], 1)}
        self.members = {group: arrangement.members(group) for group in self.numbers}
        self.edited = {group for group in self.groups if not self._is_as_found(group)}
        self.is_regrouped = bool(self.edited) or len(self.groups) != len(self.found.word.senses)

    @cached_property
    def word(self) -> WordSenses:
        usages = {line: self._usage(line, usage) for line, usage in self._shown().items()}
        kept = {line: usage for line, usage in usages.items() if usage.sense}
        collocates = self._collocates(kept)
        if self.is_regrouped:
            telling = {word for words in collocates.values() for word in words}
            kept = {line: _with_nearby(usage, telling) for line, usage in kept.items()}
        changes = {
            "senses": [self._sense(group, kept, collocates[group]) for group in self.groups],
            "usages": list(kept.values()),
            "discarded": [usage for usage in usages.values() if not usage.sense],
            "branches": [] if self.is_regrouped else self.found.word.branches,
        }
        return self.found.word.model_copy(update=changes)

    @cached_property
    def lines(self) -> list[Line]:
        places = [(group.top.key, group.key if self._subsense(group) else "") for group in self.arrangement.groups]
        places.append(("", ""))
        lines = []
        for position, (line, home, state) in enumerate(
            zip(self.found.lines, self.arrangement.homes.tolist(), self.arrangement.states.tolist(), strict=True)
        ):
            rival = self._rival(position) if line.is_sampled or state else None
            lines.append(Line._make((*line[:-4], *places[home], STATES[state], rival.key if rival else "")))
        return lines

    def place_of(self, line: int) -> tuple[int, int]:
        """The numbers of its sense and of its subsense. 0 stands for none."""
        if (home := self.arrangement.homes[line]) == NOWHERE:
            return 0, 0
        group = self.arrangement.groups[home]
        return self.numbers[group.top], self._subsense(group)

    def label(self, group: Group) -> str:
        return subsense_label(self.numbers[group.top], self._subsense(group)) or str(self.numbers[group.top])

    def origins(self, group: Group) -> list[tuple[Sense, int]]:
        """The groups in which its lines were found, with how many each gave, the most first."""
        counts = Counter(self.arrangement.found_tops[self.members[group]].tolist())
        return [(sense, count) for index, count in counts.most_common() if (sense := self._origin(index))]

    def _origin(self, index: int) -> Sense | None:
        return self.arrangement.groups[index].origin

    def _subsense(self, group: Group) -> int:
        return self.numbers.get(group, 0) if group.parent else 0

    def _is_as_found(self, group: Group) -> bool:
        return np.array_equal(self.members[group], np.flatnonzero(self.arrangement.found_tops == group.index))

    def _rival(self, line: int) -> Group | None:
        """For a line that has changed sense, this is the sense in which it was found."""
        arrangement, usage = self.arrangement, self.found.sampled.get(line)
        next_nearest = arrangement.by_label.get(str(usage.rival)) if usage else None
        for group in (arrangement.groups[arrangement.found_tops[line]], next_nearest):
            rival = group.survivor.top if group else None
            if rival in self.numbers and rival and rival.index != self.tops[line] != NOWHERE:
                return rival
        return None

    def _shown(self) -> dict[int, SavedUsage]:
        """The sample, the other lines that were judged, and a few of each group that would otherwise show none."""
        shown = dict(self.found.sampled)
        wanted = np.flatnonzero(self.arrangement.states >= JUDGED).tolist()
        for members in self.members.values():
            if shown.keys().isdisjoint(members.tolist()):
                wanted += members[:EXAMPLES].tolist()
        for position in wanted:
            if position not in shown:
                line = self.found.lines[position]
                fields = ("id", "text", "start", "end", "source", "period", "attributes", "copies")
                shown[position] = SavedUsage(
                    **{name: getattr(line, name) for name in fields},
                    sense=0,
                    translation=self.found.records[position].translation,
                    is_described=False,
                )
        return shown

    def _usage(self, line: int, usage: SavedUsage) -> SavedUsage:
        (sense, subsense), rival = self.place_of(line), self._rival(line)
        changes: dict[str, Any] = {"sense": sense, "subsense": subsense, "rival": self.numbers[rival] if rival else 0}
        if all(getattr(usage, name) == value for name, value in changes.items()):
            return usage
        return usage.model_copy(update=changes)

    def _collocates(self, usages: dict[int, SavedUsage]) -> dict[Group, list[str]]:
        if not self.is_regrouped:
            return {group: group.origin.collocates if group.origin else [] for group in self.groups}
        described = [line for line, usage in usages.items() if usage.is_described]
        if not described:
            return {group: [] for group in self.groups}
        indices, labels = np.unique(self.tops[described], return_inverse=True)
        known = {word for sense in self.found.word.senses for word in sense.collocates}
        found = explain.collocates([_nearby(usages[line], known) for line in described], labels)
        by_index = dict(zip(indices.tolist(), found, strict=True))
        return {group: by_index.get(group.index, []) for group in self.groups}

    def _sense(self, group: Group, usages: dict[int, SavedUsage], collocates: list[str]) -> Sense:
        members, chosen = self.members[group], self._chosen(group)
        own = [usage for line, usage in usages.items() if self.tops[line] == group.index]
        sense = group.origin or Sense(number=0, name="", size=0, share=0)
        changes: dict[str, Any] = {
            "number": self.numbers[group],
            "key": group.key,
            "colour": group.number,
            "name": group.name or group.found_name or f"sense {self.numbers[group]}",
            # To name the unclear usages is to say that they are a sense.
            "kind": "sense" if group.name and group.kind == "unclear" else group.kind,
            "pos": group.given_pos or group.pos,
            "size": len(members),
            "share": round(len(members) / int((self.tops != NOWHERE).sum()), 6),
            "subsenses": [self._described_subsense(child) for child in self.subsenses[group]],
            "collocates": collocates,
            "definition": group.definition,
            "chosen": chosen,
            "verdict": group.verdict,
            "verdict_entry": group.verdict_entry,
        }
        typical, borderline = sense.typical, sense.borderline
        if self.is_regrouped:
            changes["sketch"] = sketch([usage for usage in own if usage.is_described], self.found.word.frequencies)
        if group in self.edited:
            typical, borderline = self._examples(group, own)
            withheld: dict[str, Any] = {"stability": None, "features": {}, "cohesion": {}, "merges_won": {}}
            changes |= {"is_edited": True, "spread": self._spread(members), **withheld}
        unjudged = [name for name in borderline if self.arrangement.states[self.found.positions[name]] < JUDGED]
        changes |= {"typical": chosen or typical, "borderline": unjudged}
        return sense.model_copy(update=changes)

    def _described_subsense(self, group: Group) -> Subsense:
        return Subsense(
            number=self.numbers[group],
            name=group.shown_name,
            size=len(self.members[group]),
            key=group.key,
            definition=group.definition,
            pos=group.given_pos,
            chosen=self._chosen(group),
        )

    def _chosen(self, group: Group) -> list[str]:
        return [self.found.lines[line].id for line in group.chosen if line in self.members[group]]

    def _examples(self, group: Group, own: Sequence[SavedUsage]) -> tuple[list[str], list[str]]:
        """Those of the senses that it mostly comes from, in turn, and then the best of the others."""
        ids = {usage.id for usage in own}
        parts = [sense for sense, count in self.origins(group) if 2 * count > sense.size]
        best = [usage.id for usage in sorted(own, key=lambda usage: -usage.merit)]
        in_turn = [name for place in range(EXAMPLES) for part in parts for name in part.typical[place : place + 1]]
        typical = list(dict.fromkeys(name for name in in_turn + best if name in ids))[:EXAMPLES]
        contested = {usage.id for usage in own if usage.rival} - {*typical}
        return typical, [name for part in parts for name in part.borderline if name in contested][: EXAMPLES - 1]

    def _spread(self, members: Ints) -> dict[str, dict[str, int]]:
        own = [self.found.lines[line].attributes for line in members.tolist()]
        names = sorted({name for sense in self.found.word.senses for name in sense.spread})
        return spreads({name: [each.get(name, "") for each in own] for name in names}, [0] * len(own), 1)[0]


def _nearby(usage: SavedUsage, known: set[str]) -> dict[str, int]:
    """A result before version 3 only shows which of the collocates that it lists are near a usage."""
    if usage.nearby is not None:
        return usage.nearby
    if usage.collocations:
        return {word: 1 for relation, word in usage.collocations if relation == NEARBY}
    return {word: 1 for word in known if word in usage.text or word in usage.text.lower()}


def _with_nearby(usage: SavedUsage, telling: set[str]) -> SavedUsage:
    if usage.nearby is None:
        return usage
    kept = {(relation, word) for relation, word in usage.collocations if relation != NEARBY or word in telling}
    pairs = sorted(kept | {(NEARBY, word) for word in usage.nearby if word in telling})
    return usage if pairs == usage.collocations else usage.model_copy(update={"collocations": pairs})
