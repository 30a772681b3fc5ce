import numpy as np

from senseweave import Component, Floats, Normalizer, Rescale, hookimpl


class Relative(Normalizer):
    """(s - min) / (max - min), over the word's pairs of usages (Nakanishi 2011)."""

    def fit(self, similarities: Floats) -> Rescale:
        low, spread = similarities.min(), np.ptp(similarities) or 1.0
        return lambda cosines: (cosines - low) / spread


@hookimpl
def register_components() -> list[type[Component]]:
    return [Relative]
