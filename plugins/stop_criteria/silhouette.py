import numpy as np

from senseweave import Component, Evidence, hookimpl, reciprocal
from senseweave.toolkit import Ints

from .search import BestScore


class Silhouette(BestScore):
    """The cut with the highest mean silhouette, on the combined scores. It cannot answer "one"."""

    def score(self, labels: Ints, evidence: Evidence) -> float:
        distances = evidence.similarity.max() - evidence.affinity(labels)
        usages = np.arange(len(labels))
        own = distances[usages, labels]
        distances[usages, labels] = np.inf
        nearest = distances.min(axis=1)
        return float(np.nan_to_num((nearest - own) * reciprocal(np.maximum(own, nearest))).mean())


@hookimpl
def register_components() -> list[type[Component]]:
    return [Silhouette]
