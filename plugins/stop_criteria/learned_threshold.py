from collections.abc import Sequence
from functools import cache
from typing import Self

import numpy as np
from pydantic import field_validator

from senseweave import Answers, Component, Evidence, Metric, StopCriterion, TrainingWord, Tree, hookimpl, param
from senseweave.toolkit import Labelling, SpecError, component

from ..fitting import best_threshold

# Senses part near the top of a tree, so thresholds are tried among the scores of its last merges.
LAST_MERGES = 20
CANDIDATES = 40


class LearnedThreshold(StopCriterion):
    """Stop before the first merge that scores below the threshold which did best on the training words."""

    reads_scores = True
    metric: str = param("ari", "What the threshold is chosen for.")
    threshold: float | None = param(None, "If it is given, nothing is learned.")

    @field_validator("metric")
    @classmethod
    def _ranks_clusterings(cls, name: str) -> str:
        if not component(Metric, name).direction:
            raise ValueError("it should be a metric on which a system can be better or worse")
        return name

    @property
    def needs_training(self) -> bool:
        return self.threshold is None

    def learn(self, words: Sequence[TrainingWord]) -> Self:
        metric = component(Metric, self.metric)

        @cache
        def score(word: TrainingWord, merges: int) -> float:
            return metric.score(Answers(Labelling(word.senses), Labelling(word.tree.labels(merges))))

        @cache
        def cuts(threshold: float) -> list[int]:
            return [_merges_above(word.tree, threshold) for word in words]

        def merit(threshold: float) -> float:
            scores = np.array(list(map(score, words, cuts(threshold))))
            defined = scores[~np.isnan(scores)]
            return metric.direction * float(defined.mean()) if len(defined) else -np.inf

        heights = [merge.score for word in words for merge in word.tree.merges[-LAST_MERGES:]] or [0.0]
        # Quantiles are close where the scores crowd, and even steps reach into the gaps between them.
        steps = np.linspace(0, 1, CANDIDATES)
        spread = [np.quantile(heights, steps), min(heights) + np.ptp(heights) * steps]
        candidates = np.unique(np.round(spread, 9)).tolist()
        best = best_threshold(candidates, merit)
        # Where a range of thresholds cuts every training word alike, its middle is safest for new words.
        alike = [candidate for candidate in candidates if cuts(candidate) == cuts(best)]
        return self.model_copy(update={"threshold": round((alike[0] + alike[-1]) / 2, 9)})

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        if self.threshold is None:
            raise SpecError(
                f"the stop criterion '{self.name}' has not learned yet. Use it in `run`, or set 'threshold'."
            )
        return _merges_above(tree, self.threshold)


def _merges_above(tree: Tree, threshold: float) -> int:
    return next((kept for kept, merge in enumerate(tree.merges) if merge.score < threshold), len(tree))


@hookimpl
def register_components() -> list[type[Component]]:
    return [LearnedThreshold]
