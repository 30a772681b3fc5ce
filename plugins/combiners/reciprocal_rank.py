from collections.abc import Mapping

import numpy as np

from senseweave import Combiner, Component, hookimpl, param
from senseweave.toolkit import Combine, Floats


class ReciprocalRank(Combiner):
    """The sum over views of 1 / (offset + the pair's rank in that view), scaled so that rank 1 scores 1."""

    offset: float = param(60, "The larger it is, the less the very best ranks stand out.", ge=0)

    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        rankings = []
        for scores in pairs.values():
            values, counts = np.unique(scores, return_counts=True)
            rankings.append((values, len(scores) - np.cumsum(counts) + (counts + 1) / 2))

        def combine(scores: Floats) -> Floats:
            ranks = np.array([np.interp(row, *ranking) for row, ranking in zip(scores, rankings, strict=True)])
            return np.asarray(((self.offset + 1) / (self.offset + ranks)).sum(axis=0))

        return combine


@hookimpl
def register_components() -> list[type[Component]]:
    return [ReciprocalRank]
