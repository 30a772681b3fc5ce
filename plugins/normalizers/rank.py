import numpy as np

from senseweave import Component, Normalizer, hookimpl
from senseweave.toolkit import Floats, Rescale


class Rank(Normalizer):
    """The share of the word's pairs that are less similar, with ties counted half, interpolated between pairs."""

    def fit(self, similarities: Floats) -> Rescale:
        # The two extra values keep centroids apart that are closer, or further, than any two usages.
        values, counts = np.unique(np.concatenate([[-2], similarities, [2]]), return_counts=True)
        ranks = (np.cumsum(counts) - counts / 2 - 1) / len(similarities)
        return lambda cosines: np.interp(cosines, values, ranks)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Rank]
