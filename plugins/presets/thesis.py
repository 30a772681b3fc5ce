from collections.abc import Mapping
from typing import Any

from senseweave import Component, Preset, hookimpl


class Thesis(Preset):
    """Nakanishi's best system, exactly: four views, z-scores, max with cluster labels, Tc = 10."""

    def pipeline(self, language: str) -> Mapping[str, Any]:
        return {
            "views": ["adjacent", "context", "association", "topic"],
            "normalizer": "z-score",
            "combiner": {"use": "max", "labels": True},
            "stop": {"use": "count-and-size", "clusters": 10, "largest_share": 0.2},
        }


@hookimpl
def register_components() -> list[type[Component]]:
    return [Thesis]
