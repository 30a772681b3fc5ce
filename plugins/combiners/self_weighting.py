from collections.abc import Mapping

import numpy as np

from senseweave import Combiner, Component, Weighted, hookimpl, param
from senseweave.toolkit import Combine, Floats, unit_rows


class SelfWeighting(Combiner):
    """A weighted mean in which, for each word, a view counts by how well it agrees with the others.

    A view's weight is its mean correlation with the other views over all pairs of usages. No gold is used.
    """

    floor: float = param(0.01, "The least weight that a view can have.", gt=0)

    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        standard = unit_rows(np.array([scores - scores.mean() for scores in pairs.values()]))
        correlations = standard @ standard.T
        weights = np.maximum((correlations.sum(axis=1) - correlations.diagonal()) / max(len(pairs) - 1, 1), self.floor)
        return Weighted(weights / weights.sum())


@hookimpl
def register_components() -> list[type[Component]]:
    return [SelfWeighting]
