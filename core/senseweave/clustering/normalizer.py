"""The kind of plugin that rescales one view's similarities."""

from abc import abstractmethod
from collections.abc import Callable

from senseweave.base.arrays import Floats
from senseweave.clustering.learnable import Learnable

Rescale = Callable[[Floats], Floats]


class Normalizer(Learnable):
    """Puts one view's similarities on a scale that other views share."""

    kind = "normalizer"

    @abstractmethod
    def fit(self, similarities: Floats) -> Rescale:
        """From the cosines of all pairs of distinct usages, make a function that rescales any cosines."""
