import math

import numpy as np

from senseweave import Component, Evidence, StopCriterion, Tree, hookimpl, param


class CountAndSize(StopCriterion):
    """Stop once there are few enough clusters and the largest is large enough (Nakanishi 2011)."""

    clusters: int = param(10, "Tc: at most this many clusters.", ge=1)
    largest_share: float = param(0.2, "Tr: the largest cluster has at least this share of the usages.", ge=0, le=1)

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        needed = math.ceil(round(self.largest_share * tree.size, 9))  # in floats, 0.28 * 25 is a hair above 7
        return min(max(tree.merges_for(self.clusters), int(np.searchsorted(tree.largest, needed))), len(tree))


@hookimpl
def register_components() -> list[type[Component]]:
    return [CountAndSize]
