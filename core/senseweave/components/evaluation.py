"""The kinds of component that see gold senses."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from senseweave.components.base import Component

if TYPE_CHECKING:
    from senseweave.scoring.answers import Answers
    from senseweave.scoring.keys import Key


class Metric(Component):
    """Scores the clusters of one word against its gold senses."""

    kind = "metric"
    higher_is_better: ClassVar[bool] = True
    needs_gold: ClassVar[bool] = True

    @abstractmethod
    def score(self, answers: Answers) -> float:
        """NaN means that the metric is undefined for this word, which is left out of the mean."""


class Protocol(Component):
    """Scores a whole key the way a shared task does."""

    kind = "protocol"

    @abstractmethod
    def score(self, gold: Key, system: Key) -> dict[str, float]:
        """Scores under kebab-case names."""

    def scored_part(self, gold: Key) -> Key:
        """The usages that a system must answer."""
        return gold
