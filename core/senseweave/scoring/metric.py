"""The kind of plugin that scores one word's clusters."""

from abc import abstractmethod
from numbers import Real
from typing import ClassVar

import numpy as np

from senseweave.components.component import Component
from senseweave.scoring.answers import Answers


class Metric(Component):
    """Scores the clusters of one word against its gold senses."""

    kind = "metric"
    higher_is_better: ClassVar[bool | None] = True
    """None for a figure that only describes, so that no system wins or loses on it."""
    needs_gold: ClassVar[bool] = True

    @abstractmethod
    def score(self, answers: Answers) -> float:
        """NaN means that the metric is undefined for this word, which is left out of the mean."""

    @property
    def direction(self) -> int:
        """1 where higher is better, -1 where lower is, and 0 where neither is."""
        if self.higher_is_better is None:
            return 0
        return 1 if self.higher_is_better else -1


def measure(metric: Metric, answers: Answers) -> float:
    with metric.blamed():
        score: object = metric.score(answers)
    if not isinstance(score, Real) or abs(float(score)) == np.inf:
        raise metric.fault(f"returned {score!r}, but must return a number.")
    return float(score)
