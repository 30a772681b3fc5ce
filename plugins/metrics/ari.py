import math

from senseweave import Answers, Component, Metric, hookimpl


class AdjustedRandIndex(Metric):
    """The adjusted Rand index: agreement on pairs, where chance scores 0."""

    name = "ari"

    def score(self, answers: Answers) -> float:
        both, sense, cluster = answers.pairs
        if both == sense == cluster:
            return 1.0
        expected = sense * cluster / math.comb(answers.size, 2)
        return (both - expected) / ((sense + cluster) / 2 - expected)


@hookimpl
def register_components() -> list[type[Component]]:
    return [AdjustedRandIndex]
