"""The kind of plugin that makes one score out of the views' scores."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from senseweave.base.arrays import Floats
from senseweave.clustering.learnable import Learnable

Combine = Callable[..., Floats]


class Combiner(Learnable):
    """Makes one score out of the views' normalized similarities."""

    kind = "combiner"
    reads_sizes: ClassVar[bool] = False
    """Whether its function also takes `sizes`: those of each pair's smaller cluster, and in a second row the larger."""

    @abstractmethod
    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        """Make a function from scores (a row a view, a column a pair) to one score a pair.

        `pairs` maps each view's label, in row order, to its normalized scores for all pairs of usages.
        """

    @property
    def locks_views(self) -> bool:
        """Whether a cluster is only compared in the view that made it. Other views then score -inf."""
        return False

    def check_views(self, labels: Sequence[str]) -> None:
        """Raise ValueError if the parameters do not suit a pipeline with these views."""
