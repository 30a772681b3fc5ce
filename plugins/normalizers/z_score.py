import math

import numpy as np

from senseweave import Component, Linear, Normalizer, hookimpl, param
from senseweave.toolkit import Floats, Rescale


class ZScore(Normalizer):
    """10 (s - mean) / sd + 50, over the word's pairs of usages (Nakanishi 2011)."""

    skip_zeros: bool = param(True, "Leave pairs of similarity 0 out of the mean and sd, unless the rest are all equal.")

    def fit(self, similarities: Floats) -> Rescale:
        kept = similarities[similarities != 0] if self.skip_zeros and (similarities == 0).any() else similarities
        if not len(kept) or not np.ptp(kept):
            kept = similarities
            if not np.ptp(kept):
                return Linear(kept[0], 10, 50)
        mean = float(kept.mean())
        # In parts, which stay in the processor's cache: 10,000 usages have 50 million pairs.
        parts = (kept[start : start + 65_536] - mean for start in range(0, len(kept), 65_536))
        return Linear(mean, 10 / math.sqrt(sum(float(part @ part) for part in parts) / len(kept)), 50)


@hookimpl
def register_components() -> list[type[Component]]:
    return [ZScore]
