import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from senseweave import Component, Preset, hookimpl, param

FITTED = Path(__file__).with_name("neural.json")
SMALL_ENGLISH = "distilbert/distilbert-base-uncased"
# What one step of `detail` moves: the log odds at the cut, and those that a word has several senses.
CUT_STEP, ONE_SENSE_STEP = 0.3, 0.7


class Fit(NamedTuple):
    """The numbers that training/fit_preset.py finds for a group of languages."""

    weights: dict[str, float]
    log_odds: dict[str, float]
    caution: float
    stop: dict[str, Any]
    one_sense: dict[str, Any]


class Neural(Preset):
    """The best senses, from an encoder that was trained on sense labels. Needs the neural extra.

    The views' cosines are weighed into the log odds that two usages share a sense, and average link merges while those
    are high enough. No cluster is given up for being small. If none stands clearly apart, there is one sense.
    """

    needs_index = False

    adapter: Path | None = param(None, "A folder from `senseweave train`, in place of the shipped adapters.")
    detail: float = param(0.0, "Above 0 for finer senses, and below for coarser.", ge=-3, le=3)

    def pipeline(self, language: str) -> Mapping[str, Any]:
        return self.fitted_pipeline(language, _fits()[group_of(language)])

    def views(self, language: str) -> dict[str, Any]:
        group = group_of(language)
        # Wide windows cost time. They pay on the long Russian contexts, and English needs the speed.
        trained = {"use": "trained", "adapter": self.adapter, "window": {"en": 16, "ja": 22, "other": 40}[group]}
        if group == "en":
            substitutes = {"use": "substitutes", "model": SMALL_ENGLISH, "window": 7}
            substitutes |= {"patterns": ["{target}"], "inflection": 0.5}
            return {"trained": trained, "substitutes": substitutes}
        if group == "ja":
            return {"trained": trained, "characters": {"use": "characters", "reach": 30, "shortest": 1}}
        contrast = trained | {"centre": 1}
        return {"trained": trained, "contrast": contrast, "characters": {"use": "characters", "reach": 300}}

    def fitted_pipeline(self, language: str, fit: Fit) -> dict[str, Any]:
        views = self.views(language)
        cut = fit.stop["threshold"] + CUT_STEP * self.detail
        several = fit.one_sense["threshold"] - ONE_SENSE_STEP * self.detail
        return {
            "views": {label: views[label] for label in fit.weights},
            "normalizer": {"use": "log-odds", **fit.log_odds},
            "combiner": {"use": "weighted-sum", "weights": fit.weights},
            "clusterer": {"use": "cautious-link", "caution": fit.caution},
            "stop": {"use": "same-sense", **fit.stop, "threshold": round(cut, 6)},
            "refine": [
                {"use": "one-sense", **fit.one_sense, "threshold": round(several, 6)},
                {"use": "grade", "temperature": 0.2, "floor": 0.3},
            ],
        }

    def novelty(self, language: str) -> Mapping[str, Any]:
        return {"pipeline": self.pipeline(language), "linker": {"use": "nearest-sense", "adapter": self.adapter}}


def group_of(language: str) -> str:
    """English and Japanese have training data, and so fits of their own."""
    return language if language in ("en", "ja") else "other"


@cache
def _fits() -> dict[str, Fit]:
    return {group: Fit(**fit) for group, fit in json.loads(FITTED.read_bytes()).items()}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Neural]
