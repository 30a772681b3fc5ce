"""Clusterers that do not look at the usages."""

import numpy as np

from senseweave import Clusterer, Component, Evidence, Merge, Tree, hookimpl, param
from senseweave.toolkit import Ints


class OneCluster(Clusterer):
    """Baseline: all usages in one cluster."""

    needs_views = False
    is_baseline = True

    def cluster(self, evidence: Evidence) -> Ints:
        return np.zeros(evidence.size, dtype=np.intp)


class Singletons(Clusterer):
    """Baseline: each usage in its own cluster."""

    needs_views = False
    is_baseline = True

    def cluster(self, evidence: Evidence) -> Ints:
        return np.arange(evidence.size)


class Random(Clusterer):
    """Baseline: merge random pairs of clusters until the stop criterion holds (Nakanishi 2011)."""

    needs_views = False
    is_baseline = True
    builds_tree = True
    seed: int = param(0, "Seeds the choice of pairs.", ge=0)

    def cluster(self, evidence: Evidence) -> Tree:
        left = np.arange(evidence.size, 1, -1)
        random = np.random.default_rng([self.seed, evidence.size])
        clusters, merges = list(range(evidence.size)), []
        for one, other in zip(random.integers(left).tolist(), random.integers(left - 1).tolist(), strict=True):
            first, second = sorted((one, other + (other >= one)))
            merges.append(Merge(clusters[first], clusters.pop(second)))
        return Tree(evidence.size, merges)


@hookimpl
def register_components() -> list[type[Component]]:
    return [OneCluster, Singletons, Random]
