from senseweave import Component, Linear, Normalizer, hookimpl
from senseweave.toolkit import Floats, Rescale


class Unchanged(Normalizer):
    """Leaves cosines as they are."""

    name = "none"

    def fit(self, similarities: Floats) -> Rescale:
        return Linear()


@hookimpl
def register_components() -> list[type[Component]]:
    return [Unchanged]
