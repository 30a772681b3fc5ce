from collections.abc import Sequence

from senseweave import Background, Component, Usage, View, hookimpl, param
from senseweave.toolkit import Vectors, given_vectors


class Precomputed(View):
    """Vectors that were made elsewhere. `data.vectors` names their file, and the core joins them on usage ids."""

    source: str | None = param(None, "The name under `data.vectors`, where that lists several files.")

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        return given_vectors(usages, background, self.source)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Precomputed]
