"""The kinds of component that see gold senses."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from senseweave.components.base import Component

if TYPE_CHECKING:
    from senseweave.scoring.answers import Answers


class Metric(Component):
    """Scores the clusters of one word against its gold senses."""

    kind = "metric"
    higher_is_better: ClassVar[bool] = True

    @abstractmethod
    def score(self, answers: Answers) -> float:
        """NaN means that the metric is undefined for this word, which is left out of the mean."""
