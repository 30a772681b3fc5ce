from collections.abc import Mapping
from typing import Any

from senseweave import Component, Preset, hookimpl


class Classic(Preset):
    """The best senses without a pretrained model: close context, and word vectors counted from the corpus."""

    def pipeline(self, language: str) -> Mapping[str, Any]:
        if language == "ja":  # particles and inflection tell Japanese senses apart
            local, vectors, weight, threshold = {}, {"idf": True, "centre": 0.5}, 0.5, 48.5
        else:  # elsewhere the subject matter tells more
            local, vectors = (
                {"form_weight": 0.3, "pos_weight": 0.2},
                {"window": 40, "power": 0.5, "idf": True, "centre": 0.5},
            )
            weight, threshold = 0.7, 49.5
        return {
            "views": {"local": {"use": "local", **local}, "vectors": {"use": "neighbour-vectors", **vectors}},
            "normalizer": {"use": "z-score", "skip_zeros": False},
            "combiner": {"use": "weighted-sum", "weights": {"local": round(1 - weight, 2), "vectors": weight}},
            "clusterer": {"use": "agglomerative", "linkage": "average"},
            "stop": {"use": "similarity-threshold", "threshold": threshold},
            "refine": [{"use": "absorb-small", "min_share": 0.03}],
        }


@hookimpl
def register_components() -> list[type[Component]]:
    return [Classic]
