"""What the rules that search for the number of clusters share."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from senseweave import Evidence, StopCriterion, Tree, param
from senseweave.toolkit import Floats, Ints


class Search(StopCriterion):
    max_clusters: int = param(10, "The largest number of clusters to consider.", ge=2)

    def cuts(self, tree: Tree) -> list[int]:
        """The numbers of merges that leave 1, 2, ... clusters, or as few as the tree allows."""
        return list(range(len(tree), tree.merges_for(self.max_clusters) - 1, -1))


class BestScore(Search):
    def cut(self, tree: Tree, evidence: Evidence) -> int:
        cuts = [merges for merges in self.cuts(tree) if 0 < merges < tree.size - 1]
        return max(cuts, key=lambda merges: round(self.score(tree.labels(merges), evidence), 9), default=len(tree))

    @abstractmethod
    def score(self, labels: Ints, evidence: Evidence) -> float:
        """For a clustering that is neither one cluster nor all singletons."""


def squared_sums(labels: Ints, evidence: Evidence) -> Floats:
    """The squared length of each cluster's summed unit vectors."""
    members = np.eye(labels.max() + 1, dtype=evidence.cosines.dtype)[labels]
    return np.asarray(np.maximum((members * (evidence.cosines @ members)).sum(axis=0), 0))


def criterion(tree: Tree, evidence: Evidence, cuts: Sequence[int]) -> Floats:
    """SenseClusters' I2 at each cut: the sum of the lengths of the clusters' summed unit vectors."""
    return np.array([np.sqrt(squared_sums(tree.labels(merges), evidence)).sum() for merges in cuts]).round(9)
