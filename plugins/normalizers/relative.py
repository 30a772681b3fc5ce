import numpy as np

from senseweave import Component, Linear, Normalizer, hookimpl
from senseweave.toolkit import Floats, Rescale


class Relative(Normalizer):
    """(s - min) / (max - min), over the word's pairs of usages (Nakanishi 2011)."""

    def fit(self, similarities: Floats) -> Rescale:
        return Linear(float(similarities.min()), 1 / float(np.ptp(similarities) or 1))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Relative]
