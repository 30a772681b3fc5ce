from collections.abc import Mapping
from pathlib import Path
from typing import Any

from senseweave import Component, Preset, hookimpl, param


class Neural(Preset):
    """The best senses, from an encoder that was trained on sense labels. Needs the neural extra."""

    adapter: Path | None = param(None, "A folder from `senseweave train`, in place of the shipped adapters.")
    detail: float = param(0.0, "Above 0 for finer senses, and below for coarser.", ge=-3, le=3)

    def pipeline(self, language: str) -> Mapping[str, Any]:
        return {
            "views": {"trained": {"use": "trained", "adapter": self.adapter}},
            "normalizer": {"use": "log-odds", "scale": 7, "offset": -4.9},
            "combiner": "weighted-sum",
            "clusterer": {"use": "agglomerative", "linkage": "average"},
            "stop": {"use": "same-sense", "probability": 0.33 + 0.05 * self.detail, "subsense_probability": 0.5},
        }

    def novelty(self, language: str) -> Mapping[str, Any]:
        return {"pipeline": self.pipeline(language), "linker": "nearest-sense"}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Neural]
