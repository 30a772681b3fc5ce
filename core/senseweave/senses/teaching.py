"""What a lexicographer's decisions teach about a word's other lines."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.base.errors import SpecError
from senseweave.senses import explain
from senseweave.senses.arrangement import JUDGED, NOWHERE, Group
from senseweave.senses.coordinates import Coordinates
from senseweave.senses.examples import EXAMPLES
from senseweave.senses.learner import Learner, halves
from senseweave.senses.lines import Line
from senseweave.senses.naming import sense_name
from senseweave.senses.revised import Revised


class Suggestion(NamedTuple):
    line: Line
    rival: str
    """The key of the other sense to consider for it. If this is empty, it may have a sense of its own."""
    score: float


class Teaching:
    """It sorts among top-level groups. Names and phrases are known by their form, so they stay where they are."""

    def __init__(self, revised: Revised, coordinates: Coordinates) -> None:
        self.revised, self.arrangement, self.coordinates = revised, revised.arrangement, coordinates
        self.is_judged = self.arrangement.states == JUDGED
        by_meaning = [group.index for group in self.arrangement.groups if group.kind in ("sense", "unclear")]
        is_loose = np.isin(self.arrangement.found_tops, by_meaning) & np.isin(revised.tops, by_meaning)
        self.is_free = is_loose & ~self.is_judged
        self._order = np.argsort(revised.found.keys, kind="stable")  # so that ties do not depend on the input's order

    def resort(self) -> dict[Group, list[int]]:
        """The lines that should change sense, by where they should go."""
        if not (self.is_judged.any() and self.is_free.any()):
            return {}
        lines = self._in_order(self.is_free | self.is_judged)
        learner, groups = self._learner(lines)
        best, fit = learner.sorted(np.array([self._attracts(group) for group in groups]))
        moves = self.is_free[lines] & (best != learner.senses)
        for group in self.revised.numbers:  # one that was named, nested or split off is never emptied
            members = self.revised.members[group]
            if group.is_decided and np.isin(members, lines[moves]).all():
                rows = np.flatnonzero(np.isin(lines, members))
                moves[rows[np.argsort(-fit[rows].round(7), kind="stable")[:EXAMPLES]]] = False
        placed = defaultdict(list)
        for row in np.flatnonzero(moves):
            placed[groups[best[row]]].append(int(lines[row]))
        return placed

    def queue(self, count: int) -> list[Suggestion]:
        """From the sample, so that it is quick however many usages there are."""
        is_sampled = self._among(list(self.revised.found.sampled))
        if not (self.is_free & is_sampled).any():
            return []
        lines = self._in_order((self.is_free & is_sampled) | self.is_judged)
        learner, groups = self._learner(lines)
        found = []
        for row, scores, worth in learner.queue(count, self.is_free[lines]):
            others = [n for n, group in enumerate(groups) if n != learner.senses[row] and self._attracts(group)]
            rival = groups[max(others, key=scores.__getitem__)].key if others else ""
            found.append(Suggestion(self.revised.lines[lines[row]], rival, round(worth, 2)))
        return found

    def similar(self, given: Sequence[int], count: int) -> list[Suggestion]:
        """Each line is scored by its mean cosine with the given ones."""
        is_other = (self.revised.tops != NOWHERE) & ~self._among(given)
        lines = self._in_order(is_other)
        scores = (self.coordinates.of(lines) @ self.coordinates.of(np.array(given)).mean(axis=0)).round(6)
        ((sense, _),) = Counter(self.revised.lines[line].sense for line in given).most_common(1)
        best = np.argsort(-scores, kind="stable")[:count]
        return [Suggestion(self.revised.lines[lines[row]], sense, round(float(scores[row]), 3)) for row in best]

    def split(self, group: Group) -> tuple[list[int], str]:
        """The lines that leave, and a name for them. The half with more judged lines stays, or else the larger."""
        lines = self._in_order(self._among(self.arrangement.members(group)))
        side = halves(self.coordinates.of(lines)) if len(lines) > 1 else np.zeros(len(lines), dtype=bool)
        leaves = min((side, ~side), key=lambda half: (self.is_judged[lines[half]].sum(), half.sum(), half[:1].any()))
        leaves = leaves & ~self.is_judged[lines]
        if not leaves.any():
            raise SpecError(
                f"“{group.shown_name}” cannot be split: its lines are too few, too alike, or judged already. "
                "Make a new sense from some of them."
            )
        sampled = self.revised.found.sampled
        nearby = [sampled[line].nearby or {} if line in sampled else {} for line in lines.tolist()]
        return lines[leaves].tolist(), sense_name([], [], explain.collocates(nearby, leaves.astype(np.intp))[-1])

    def _among(self, lines: Sequence[int] | Ints) -> Ints:
        return np.asarray(np.isin(np.arange(len(self.is_free)), lines))

    def _in_order(self, is_wanted: Ints) -> Ints:
        return self._order[is_wanted[self._order]]

    def _attracts(self, group: Group) -> bool:
        if group.kind == "unclear":
            return bool(group.name)
        return group.kind == "sense" or bool(self.is_judged[self.revised.members[group]].any())

    def _learner(self, lines: Ints) -> tuple[Learner, list[Group]]:
        indices, senses = np.unique(self.revised.tops[lines], return_inverse=True)
        numbers = {index: number for number, index in enumerate(indices.tolist())}
        found = np.array([numbers.get(group.survivor.top.index, -1) for group in self.arrangement.groups])
        learner = Learner(
            self.coordinates.of(lines), found[self.arrangement.clusters[lines]], senses, self.is_judged[lines]
        )
        return learner, [self.arrangement.groups[index] for index in indices]
