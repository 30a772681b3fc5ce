"""The usual shapes of normalizers and combiners. The engine runs these without leaving compiled code."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from senseweave.base.arrays import Floats


@dataclass(frozen=True)
class Linear:
    """Rescales a cosine s to (s - origin) * scale + offset."""

    origin: float = 0.0
    scale: float = 1.0
    offset: float = 0.0

    def __call__(self, cosines: Floats) -> Floats:
        return (cosines - float(self.origin)) * float(self.scale) + float(self.offset)


class Highest:
    """Combines the views' scores by taking the highest."""

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(scores.max(axis=0))


@dataclass(frozen=True)
class Weighted:
    """Combines the views' scores by adding them up, each times its weight, and then the offset."""

    weights: Sequence[float] | Floats
    offset: float = 0.0

    def __call__(self, scores: Floats) -> Floats:
        return np.asarray(self.weights, scores.dtype) @ scores + float(self.offset)
