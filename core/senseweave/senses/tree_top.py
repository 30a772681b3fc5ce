"""The top of the tree that the senses came from. Cutting it into as many parts as there are groups gives those groups.

Refiners move usages after the cut, so the tree is taken apart: first come its merges inside each sense, and then its
merges between the senses' cores. Where nothing was moved, that is the tree as it was. A group that is no sense, or
that was formed beyond the sample, is a leaf that joins nothing.
"""

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.clustering.tree import Merge, Tree, by_size
from senseweave.senses.groups import Grouping
from senseweave.senses.saved import Branch

LEAVES = 40
FEWEST_FINER_LEAVES = 10


def tree_top(grouping: Grouping, similarity: Floats | None) -> tuple[Ints, list[Branch]]:
    """Each usage's leaf, and the merges above the leaves."""
    tree, labels = grouping.tree, grouping.labels
    if tree is None:
        return labels, []
    inside = tree.within(np.where(grouping.is_sense, labels, -1))
    # A usage that was added to the sample is not in the tree, and nor is one that the combiner kept from merging.
    pieces = inside.labels(len(inside))
    members = [np.flatnonzero(labels == group) for group in range(len(grouping.groups))]
    trunks = [rows[pieces[rows] == pieces[rows].min()] for rows in members]
    in_trunk = np.isin(np.arange(len(labels)), np.concatenate(trunks))
    merges = [merge for merge in inside.merges if in_trunk[merge.first]]
    below = max(len(merges) - max(LEAVES - len(members), FEWEST_FINER_LEAVES), 0)

    leaves = Tree(tree.size, merges).labels(below)
    for row in np.flatnonzero(~in_trunk):
        trunk = trunks[labels[row]]
        leaves[row] = leaves[trunk[0 if similarity is None else similarity[row, trunk].round(7).argmax()]]
    leaves = by_size(leaves)
    return leaves, [
        Branch(first=int(leaves[first]), second=int(leaves[second]), score=round(score, 4), view=view)
        for first, second, score, view in [*merges[below:], *_between(tree, grouping, trunks)]
    ]


def _between(tree: Tree, grouping: Grouping, trunks: list[Ints]) -> list[Merge]:
    """Each sense stands where most of its usages stood at the cut. Merges name it by its trunk's first usage."""
    at_cut, firsts = tree.labels(grouping.merges), {}
    for group, trunk in zip(grouping.groups, trunks, strict=True):
        if group.kind == "sense":
            core = trunk[at_cut[trunk] == np.bincount(at_cut[trunk]).argmax()]
            firsts[int(core[0])] = int(trunk[0])
    cores = np.full(tree.size, -1)
    cores[list(firsts)] = 0
    return [
        merge._replace(first=firsts[merge.first], second=firsts[merge.second]) for merge in tree.within(cores).merges
    ]
