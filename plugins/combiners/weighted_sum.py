from collections.abc import Mapping, Sequence

from pydantic import NonNegativeFloat

from senseweave import Combiner, Component, Weighted, hookimpl, param
from senseweave.toolkit import Combine, Floats, unknown


class WeightedSum(Combiner):
    """The weighted sum of the views' scores (Kuoka 2008)."""

    weights: dict[str, NonNegativeFloat] = param({}, "By view label. A view that is not named has weight 1.")

    def check_views(self, labels: Sequence[str]) -> None:
        for label in self.weights:
            if label not in labels:
                raise ValueError(unknown("view label", label, labels))
        if labels and not any(self.weights.get(label, 1) for label in labels):
            raise ValueError("every weight is 0. Give some view a weight above 0.")

    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        return Weighted([self.weights.get(label, 1.0) for label in pairs])


@hookimpl
def register_components() -> list[type[Component]]:
    return [WeightedSum]
