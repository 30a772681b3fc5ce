"""The kind of plugin that scores a whole key."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from senseweave.base.arrays import Floats
from senseweave.components.component import Component
from senseweave.components.registry import registry
from senseweave.scoring.key import Key
from senseweave.scoring.metric import Metric


class ByWord(NamedTuple):
    """A quantity that a protocol averages over words."""

    values: Mapping[str, float]
    weights: Mapping[str, float] | None = None
    """By default, words count alike or by their usages, whichever gives the protocol's score of the same name."""


class Protocol(Component):
    """Scores a whole key the way a shared task does."""

    kind = "protocol"

    @abstractmethod
    def score(self, gold: Key, system: Key) -> dict[str, float]:
        """Scores under kebab-case names."""

    def scored_part(self, gold: Key) -> Key:
        """The usages that a system must answer."""
        return gold

    def by_word(self, gold: Key, system: Key) -> Mapping[str, ByWord]:
        """What intervals and tests resample. By default, the scores of each word on its own."""
        values: dict[str, dict[str, float]] = {}
        for word in self.scored_part(gold).labels:
            for name, score in self.score(replace(gold, labels={word: gold.labels[word]}), system).items():
                values.setdefault(name, {})[word] = score
        return {name: ByWord(each) for name, each in values.items()}

    def from_means(self, means: Mapping[str, Floats]) -> Mapping[str, Floats]:
        """The scores, from arrays of means of what `by_word` gives."""
        return means

    def direction(self, name: str) -> int:
        """1 if a higher score is better, -1 if a lower is, and 0 if neither. By default, as for that metric."""
        if name not in registry().names(Metric):
            return 1
        return {True: 1, False: -1, None: 0}[registry().get(Metric, name).higher_is_better]
