"""The history of an agglomerative clustering, which can be cut anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from senseweave.base.arrays import Ints

Linkage = Literal["centroid", "average"]


class Merge(NamedTuple):
    """Two clusters, each named by its first usage, so `first < second`. `view` scored them highest."""

    first: int
    second: int
    score: float = 0.0
    view: str = ""


@dataclass(frozen=True)
class Tree:
    """There are fewer than `size - 1` merges if the combiner forbade the rest."""

    size: int
    merges: Sequence[Merge]
    linkage: Linkage = "centroid"

    def __len__(self) -> int:
        return len(self.merges)

    def merges_for(self, clusters: int) -> int:
        """The number of merges that leaves this many clusters, or as near to it as the tree allows."""
        return min(max(self.size - clusters, 0), len(self))

    @cached_property
    def largest(self) -> Ints:
        """The size of the largest cluster after 0, 1, ... len(tree) merges."""
        sizes, largest = [1] * self.size, [1]
        for merge in self.merges:
            sizes[merge.first] += sizes[merge.second]
            largest.append(max(largest[-1], sizes[merge.first]))
        return np.array(largest)

    @cached_property
    def children(self) -> Ints:
        """The merges as scikit-learn writes them: merge m makes node `size + m`."""
        nodes, children = list(range(self.size)), []
        for number, merge in enumerate(self.merges):
            children.append((nodes[merge.first], nodes[merge.second]))
            nodes[merge.first] = self.size + number
        return np.array(children, dtype=np.intp).reshape(-1, 2)

    def labels(self, merges: int) -> Ints:
        """Each usage's cluster after this many merges."""
        roots = list(range(self.size))
        for merge in reversed(self.merges[:merges]):
            roots[merge.second] = roots[merge.first]
        return by_size(np.array(roots))

    def moved_to(self, rows: Ints, size: int) -> "Tree":
        """The same tree over `size` usages, among which its own are at these rising positions."""
        merges = [each._replace(first=int(rows[each.first]), second=int(rows[each.second])) for each in self.merges]
        return Tree(size, merges, self.linkage)

    def within(self, groups: Ints) -> "Tree":
        """Only as much of each merge as joins usages of one group. A usage in group -1 joins nothing."""
        firsts = [{group: usage} if group >= 0 else {} for usage, group in enumerate(groups.tolist())]
        merges = []
        for merge in self.merges:
            smaller, larger = sorted((firsts[merge.first], firsts[merge.second]), key=len)
            for group, usage in smaller.items():
                first, second = sorted((usage, larger.get(group, usage)))
                larger[group] = first
                if first != second:
                    merges.append(merge._replace(first=first, second=second))
            firsts[merge.first] = larger
        return Tree(self.size, merges, self.linkage)


def by_size(labels: Ints) -> Ints:
    """Renumber clusters from 0, largest first, and in the order of their first usage where sizes tie."""
    _, first, inverse, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((first, -sizes)))[inverse]
