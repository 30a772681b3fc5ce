"""What may be no sense of a word: its names, other parts of speech and recurring phrases."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from senseweave.models.background import Background
from senseweave.senses.frequencies import frequencies
from senseweave.senses.marks import Mark, marks
from senseweave.senses.phrases import Candidate, Shape, candidates
from senseweave.senses.selection import Selected
from senseweave.text.targets import split_pos


class Suspects(NamedTuple):
    """What a worker is told of them, as rows of the sample."""

    are_moved: bool
    names: list[int]
    other_pos: list[list[int]]
    phrases: list[tuple[list[int], Shape]]
    """The rows and the shape of each candidate."""


@dataclass(frozen=True)
class Apart:
    """Positions are those among the word's usages."""

    are_moved: bool = False
    """Whether marked usages leave the senses. Otherwise they are only labelled."""
    sure: Mapping[int, Mark] = field(default_factory=dict)
    candidates: Sequence[Candidate] = ()

    @classmethod
    def find(cls, selected: Selected, background: Background, are_moved: bool) -> "Apart":
        word = selected.word
        usages = {position: word.usages[position] for position in sorted(selected.clustered + selected.rest)}
        sure = marks(usages, has_fixed_pos=bool(split_pos(word.lookup)[1]))
        unnamed = {p: usage for p, usage in usages.items() if p not in sure or sure[p].kind != "name"}
        return cls(are_moved, sure, candidates(unnamed, frequencies(background)))

    def among(self, sample: Sequence[int]) -> Suspects:
        rows = {position: row for row, position in enumerate(sample)}
        names, by_pos = [], defaultdict(list)
        for position, row in rows.items():
            mark = self.sure.get(position)
            if mark and mark.kind == "name":
                names.append(row)
            elif mark:
                by_pos[mark.key].append(row)
        phrases = [([rows[p] for p in each.positions if p in rows], each.shape) for each in self.candidates]
        return Suspects(self.are_moved, names, list(by_pos.values()), phrases)

    def marks(self, units: Sequence[int]) -> dict[int, Mark]:
        """With these candidates as phrases. A usage that is in two of them goes to the commoner."""
        found = dict(self.sure)
        for unit in reversed(units):
            found |= dict.fromkeys(self.candidates[unit].positions, self.candidates[unit].mark)
        return found
