from collections.abc import Mapping
from typing import Any

from senseweave import Component, Preset, hookimpl


class Schwarz(Preset):
    """Schwarz et al. (2010), for a parallel corpus: k-means on the words of each usage's translation."""

    def pipeline(self, language: str) -> Mapping[str, Any]:
        return {"views": ["translation"], "clusterer": {"use": "k-means", "clusters": 10}}

    def novelty(self, language: str) -> Mapping[str, Any]:
        return {"pipeline": self.pipeline(language), "linker": "schwarz"}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Schwarz]
