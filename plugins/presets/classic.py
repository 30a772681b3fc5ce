from collections.abc import Mapping
from typing import Any

from senseweave import Component, Preset, hookimpl


class Classic(Preset):
    """The best senses without a pretrained model: close context, and word vectors counted from the corpus."""

    def pipeline(self, language: str) -> Mapping[str, Any]:
        return {
            "views": {"local": "local", "vectors": "neighbour-vectors"},
            "normalizer": {"use": "z-score", "skip_zeros": False},
            "combiner": {"use": "weighted-sum", "weights": {"local": 0.65, "vectors": 0.35}},
            "clusterer": {"use": "agglomerative", "linkage": "average"},
            "stop": {"use": "similarity-threshold", "threshold": 48.5},
            "refine": [{"use": "absorb-small", "min_share": 0.03}],
        }


@hookimpl
def register_components() -> list[type[Component]]:
    return [Classic]
