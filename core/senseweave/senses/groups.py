"""A word's top-level groups: its senses, then its phrases, names, other parts of speech and unclear usages."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.clustering.runner import Clustering
from senseweave.senses.marks import Mark
from senseweave.senses.saved import Kind
from senseweave.senses.second_look import UNCLEAR

ABSENT = -2
"""The label of a usage that is in no cluster: a repeat, or one that is set apart."""
SENSE, UNCLEAR_GROUP, OTHER_NAMES = Mark("sense", ""), Mark("unclear", ""), Mark("name", "")
FEWEST_OF_A_NAME = 3
MOST_NAMES = 12
LINES_A_GROUP = 100
FEWEST_LINES_A_GROUP = 3
RECRUITS = 1000


@dataclass(frozen=True)
class Grouping(Clustering):
    """A clustering whose clusters need not all be senses, and may have subsenses."""

    groups: Sequence[Mark] = ()
    subsenses: Sequence[int] = ()
    """Each usage's subsense within its group, from 1, or 0 for none."""

    @classmethod
    def of(cls, clustering: Clustering) -> "Grouping":
        if isinstance(clustering, Grouping):
            return clustering
        labels = clustering.labels
        return cls(**vars(clustering), groups=[SENSE] * (labels.max() + 1), subsenses=[0] * len(labels))

    @property
    def is_sense(self) -> Ints:
        """For each usage."""
        return np.array([group.kind == "sense" for group in self.groups])[self.labels]


def kinds_of_clusters(labels: Ints) -> list[Mark]:
    """A cluster of one is unclear, unless all are."""
    sizes = np.bincount(labels[labels >= 0])
    return [UNCLEAR_GROUP if size == 1 < sizes.max() else SENSE for size in sizes]


def regrouped(labels: Ints, apart: Mapping[int, Mark]) -> tuple[Ints, list[Mark]]:
    """Each usage's group, and what each group is. `labels` are clusters, UNCLEAR or ABSENT."""
    labels, groups = labels.copy(), kinds_of_clusters(labels)
    is_alone = np.isin(labels, [number for number, group in enumerate(groups) if group == UNCLEAR_GROUP])
    labels[is_alone | (labels == UNCLEAR)] = len(groups)
    return _sorted_groups(labels, [*groups, UNCLEAR_GROUP], apart)


def with_groups_apart(labels: Ints, apart: Mapping[int, Mark]) -> tuple[Ints, list[Mark]]:
    """As `regrouped`, where every cluster is a sense, however small."""
    return _sorted_groups(labels.copy(), [SENSE] * (labels.max() + 1), apart)


def _sorted_groups(labels: Ints, groups: list[Mark], apart: Mapping[int, Mark]) -> tuple[Ints, list[Mark]]:
    counts = Counter(apart.values())
    names = sorted((mark for mark in counts if mark.kind == "name"), key=lambda mark: (-counts[mark], mark))
    listed = {mark for mark in names[:MOST_NAMES] if counts[mark] >= FEWEST_OF_A_NAME}
    homes = {mark: OTHER_NAMES if mark.kind == "name" and mark not in listed else mark for mark in counts}
    numbers = {mark: number for number, mark in enumerate(sorted(set(homes.values())), len(groups))}
    groups += numbers
    for position, mark in apart.items():
        labels[position] = numbers[homes[mark]]

    sizes = np.bincount(labels[labels >= 0], minlength=len(groups))
    order = sorted(
        np.flatnonzero(sizes).tolist(),
        key=lambda number: (get_args(Kind).index(groups[number].kind), groups[number] == OTHER_NAMES, -sizes[number]),
    )
    renumbered = np.zeros(len(groups), dtype=np.intp)
    renumbered[order] = np.arange(len(order))
    labels[labels >= 0] = renumbered[labels[labels >= 0]]
    return labels, [groups[number] for number in order]


def recruits(labels: Ints, sample: Sequence[int], rest: Sequence[int]) -> list[int]:
    """Assigned usages to show beside the sample, for the groups of which it holds few or none."""
    shown = Counter(labels[list(sample)].tolist())
    wanted = min(LINES_A_GROUP, max(FEWEST_LINES_A_GROUP, RECRUITS // int(labels.max() + 1)))
    found = []
    for position in sorted(rest):
        label = int(labels[position])
        if shown[label] < wanted:
            shown[label] += 1
            found.append(position)
    return found
