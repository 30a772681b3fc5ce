from typing import Literal

from senseweave import Component, hookimpl, param

from .association import Association


class SecondOrder(Association):
    """Schütze's (1998) second-order context vectors: idf-weighted sums of word vectors, reduced by SVD.

    Words co-occur by document here, as in the association view.
    """

    window: int = param(25, "Tokens on each side.", ge=1)
    weighting: Literal["counts", "idf", "ppmi"] = param("idf", "As in the association view.")
    dimensions: int | None = param(100, "Reduce the word vectors to this many dimensions by SVD.", ge=1)


@hookimpl
def register_components() -> list[type[Component]]:
    return [SecondOrder]
