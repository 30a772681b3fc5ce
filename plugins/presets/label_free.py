from collections.abc import Mapping
from typing import Any, NamedTuple

from senseweave import Component, Preset, hookimpl

SMALL_MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Settings(NamedTuple):
    views: dict[str, Any]
    weights: dict[str, float]
    """They add up to 1, so that 50 is the score of an average pair."""
    threshold: float
    tidying: list[dict[str, Any]]
    distinct: dict[str, Any]
    """The parameters of merge-indistinct."""


class LabelFree(Preset):
    """The best senses from encoders that never saw a sense label, set apart for English, Japanese and the rest.

    Average link runs until clusters are no more alike than the word's usages are on average. Small
    clusters are absorbed, indistinct ones merged, and memberships graded. Needs the neural extra.
    """

    needs_index = False

    def pipeline(self, language: str) -> Mapping[str, Any]:
        settings = _settings(language)
        grading = {"use": "grade", "temperature": 0.2, "floor": 0.3}
        return _pipeline(settings, [*settings.tidying, {"use": "merge-indistinct", **settings.distinct}, grading])

    def novelty(self, language: str) -> Mapping[str, Any]:
        # Only the clusters are free of labels: this linker was trained on them.
        return {"pipeline": self.pipeline(language), "linker": "nearest-sense"}


def _settings(language: str) -> Settings:
    if language == "en":
        return Settings(
            {
                "substitutes": {"use": "substitutes", "centre": 0.3, "inflection": 0.5},
                "contextual": {"use": "contextual", "centre": 0.3, "inflection": 1},
            },
            {"substitutes": 0.5, "contextual": 0.5},
            51,
            [{"use": "absorb-small", "min_share": 0.03}],
            {"threshold": 0.3, "one_below": 0.4, "caution": 1, "views": ["substitutes"]},
        )
    if language == "ja":
        # Inflection is left in, because in Japanese it often goes with the sense.
        view = {"use": "contextual", "centre": 0.3, "passage_share": 0.2}
        return Settings(
            {
                "contextual": view,
                "contextual-small": view | {"model": SMALL_MULTILINGUAL},
                "adjacent": "adjacent",
                "characters": {"use": "characters", "reach": 30, "shortest": 1},
            },
            {"contextual": 0.33, "contextual-small": 0.33, "adjacent": 0.14, "characters": 0.2},
            49,
            [{"use": "absorb-small", "min_share": 0.03}],
            {"threshold": 0.2, "one_below": 0.22, "caution": 4, "views": ["contextual", "contextual-small"]},
        )
    view = {"use": "contextual", "inflection": 1, "passage_share": 0.5}
    return Settings(
        {
            "substitutes": {"use": "substitutes", "centre": 0.85, "inflection": 1},
            "contextual": view | {"centre": 0.85},
            "characters": {"use": "characters", "reach": 300},
            "uncentred": view,  # only judges whether there is one sense, which centred vectors cannot show
        },
        {"substitutes": 0.3, "contextual": 0.3, "characters": 0.4, "uncentred": 0},
        49.7,
        [{"use": "absorb-small", "min_share": 0.06}, {"use": "reassign"}],
        {"threshold": 0, "one_below": 0.03, "caution": 0, "views": ["uncentred"]},
    )


def _pipeline(settings: Settings, refine: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "views": settings.views,
        "normalizer": {"use": "z-score", "skip_zeros": False},
        "combiner": {"use": "weighted-sum", "weights": settings.weights},
        "clusterer": {"use": "agglomerative", "linkage": "average"},
        "stop": {"use": "similarity-threshold", "threshold": settings.threshold},
        "refine": refine,
    }


@hookimpl
def register_components() -> list[type[Component]]:
    return [LabelFree]
