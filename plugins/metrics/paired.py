import math

from senseweave import Answers, Component, Metric, hookimpl


class PairedPrecision(Metric):
    """Of the pairs that share a cluster, the share that share a sense. Undefined if there are none."""

    def score(self, answers: Answers) -> float:
        both, _, cluster = answers.pairs
        return both / cluster if cluster else math.nan


class PairedRecall(Metric):
    """Of the pairs that share a sense, the share that share a cluster. Undefined if there are none."""

    def score(self, answers: Answers) -> float:
        both, sense, _ = answers.pairs
        return both / sense if sense else math.nan


class PairedF(Metric):
    """The harmonic mean of paired precision and recall, or 1 if neither side has a pair."""

    def score(self, answers: Answers) -> float:
        both, sense, cluster = answers.pairs
        return 2 * both / (sense + cluster) if sense + cluster else 1.0


@hookimpl
def register_components() -> list[type[Component]]:
    return [PairedPrecision, PairedRecall, PairedF]
