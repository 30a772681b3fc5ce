from collections.abc import Mapping

from senseweave import Combine, Combiner, Component, Floats, hookimpl


class Mean(Combiner):
    """The mean of the views' scores."""

    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        return lambda scores: scores.mean(axis=0)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Mean]
