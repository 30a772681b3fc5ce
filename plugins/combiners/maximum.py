from collections.abc import Mapping

from senseweave import Combiner, Component, Highest, hookimpl, param
from senseweave.toolkit import Combine, Floats


class Max(Combiner):
    """The highest of the views' scores (Nakanishi 2011)."""

    labels: bool = param(True, "Label a cluster with the view that made it, and compare it in that view only.")

    @property
    def locks_views(self) -> bool:
        return self.labels

    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        return Highest()


@hookimpl
def register_components() -> list[type[Component]]:
    return [Max]
