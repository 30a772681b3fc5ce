from collections.abc import Mapping
from typing import Any

from senseweave import Component, Preset, hookimpl

SMALL_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Neural(Preset):
    """The best senses, from pretrained encoders: one configuration each for English, Japanese and the rest.

    Average link runs until clusters are no more alike than the word's usages are on average. Small
    clusters are absorbed, indistinct ones merged, and memberships graded. Needs the neural extra.
    """

    def pipeline(self, language: str) -> Mapping[str, Any]:
        views, threshold, min_share, merging = _settings(language)
        return _cut_at(threshold, views) | {
            "refine": [
                {"use": "absorb-small", "min_share": min_share},
                {"use": "merge-indistinct", **merging},
                {"use": "grade", "temperature": 0.2, "floor": 0.3},
            ]
        }

    def novelty(self, language: str) -> Mapping[str, Any]:
        # A new sense is often rare, so smaller clusters are kept, and the linker decides which belong together.
        views, threshold, _, _ = _settings(language)
        pipeline = _cut_at(threshold, views) | {"refine": [{"use": "absorb-small", "min_share": 0.02}]}
        return {"pipeline": pipeline, "linker": "nearest-sense"}


def _settings(language: str) -> tuple[dict[str, Any], float, float, dict[str, Any]]:
    """The views, the score at which merging stops, the least share of a sense, and what counts as distinct."""
    if language == "en":
        views = {
            "substitutes": {"use": "substitutes", "centre": 0.3, "inflection": 0.5},
            "contextual": {"use": "contextual", "centre": 0.3, "inflection": 1},
        }
        return views, 51, 0.03, {"threshold": 0.27, "one_below": 0.35, "caution": 4, "views": ["substitutes"]}
    if language == "ja":
        # Inflection is left in, because in Japanese it often goes with the sense.
        view = {"use": "contextual", "centre": 0.3, "passage_share": 0.2}
        views = {"contextual": view, "contextual-small": view | {"model": SMALL_MULTILINGUAL}}
        return views, 49.5, 0.03, {"threshold": 0.2, "one_below": 0.22, "caution": 4}
    view = {"use": "contextual", "inflection": 1, "passage_share": 0.5}
    views = {
        "substitutes": {"use": "substitutes", "centre": 0.85, "inflection": 1},
        "contextual": view | {"centre": 0.85},
        "uncentred": view,  # only judges whether there is one sense, which centred vectors cannot show
    }
    return views, 50, 0.06, {"threshold": 0, "one_below": 0.05, "caution": 0, "views": ["uncentred"]}


def _cut_at(threshold: float, views: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "views": views,
        "normalizer": {"use": "z-score", "skip_zeros": False},
        "combiner": {"use": "weighted-sum", "weights": {label: 0 if label == "uncentred" else 0.5 for label in views}},
        "clusterer": {"use": "agglomerative", "linkage": "average"},
        "stop": {"use": "similarity-threshold", "threshold": threshold},
    }


@hookimpl
def register_components() -> list[type[Component]]:
    return [Neural]
