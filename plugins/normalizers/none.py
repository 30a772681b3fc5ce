from senseweave import Component, Floats, Linear, Normalizer, Rescale, hookimpl


class Unchanged(Normalizer):
    """Leaves cosines as they are."""

    name = "none"

    def fit(self, similarities: Floats) -> Rescale:
        return Linear()


@hookimpl
def register_components() -> list[type[Component]]:
    return [Unchanged]
