import numpy as np

from senseweave import Component, Evidence, hookimpl
from senseweave.toolkit import Ints

from .search import BestScore, squared_sums


class CalinskiHarabasz(BestScore):
    """The cut with the highest ratio of variance between clusters to that within. It cannot answer "one"."""

    def score(self, labels: Ints, evidence: Evidence) -> float:
        size, clusters = len(labels), labels.max() + 1
        explained = (squared_sums(labels, evidence) / np.bincount(labels)).sum()
        between, within = explained - evidence.cosines.sum() / size, evidence.cosines.trace() - explained
        return float(between * (size - clusters) / (max(within, 1e-9) * (clusters - 1)))


@hookimpl
def register_components() -> list[type[Component]]:
    return [CalinskiHarabasz]
