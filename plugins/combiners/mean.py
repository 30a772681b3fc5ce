from collections.abc import Mapping

from senseweave import Combiner, Component, Weighted, hookimpl
from senseweave.toolkit import Combine, Floats


class Mean(Combiner):
    """The mean of the views' scores."""

    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        return Weighted([1 / len(pairs)] * len(pairs))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Mean]
