import math

from senseweave import Answers, Component, Metric, hookimpl


class AdjustedRandIndex(Metric):
    """The adjusted Rand index: agreement on pairs, where chance scores 0."""

    # The pair counts are shared with the other metrics. scikit-learn's function would count them again, which takes
    # most of the time of scoring a grid.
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
