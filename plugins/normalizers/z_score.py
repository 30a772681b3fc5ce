import numpy as np

from senseweave import Component, Floats, Normalizer, Rescale, hookimpl, param


class ZScore(Normalizer):
    """10 (s - mean) / sd + 50, over the word's pairs of usages (Nakanishi 2011)."""

    skip_zeros: bool = param(True, "Leave pairs of similarity 0 out of the mean and sd, unless the rest are all equal.")

    def fit(self, similarities: Floats) -> Rescale:
        kept = similarities[similarities != 0] if self.skip_zeros else similarities
        if not len(kept) or kept.min() == kept.max():
            kept = similarities
        mean, sd = float(kept.mean()), float(kept.std()) if np.ptp(kept) else 1.0
        return lambda cosines: (cosines - mean) * (10 / sd) + 50


@hookimpl
def register_components() -> list[type[Component]]:
    return [ZScore]
