import math

from senseweave import Answers, Component, Metric, hookimpl


class Clusters(Metric):
    """The number of clusters among the scored usages."""

    higher_is_better = None
    needs_gold = False

    def score(self, answers: Answers) -> float:
        return float(answers.table.shape[1])


class SharedClusters(Metric):
    """The thesis's R≥2: the share of clusters that have two or more usages."""

    name = "r2"
    needs_gold = False

    def score(self, answers: Answers) -> float:
        return float((answers.table.sum(axis=0) >= 2).mean())


class SharedClusterPrecision(Metric):
    """The thesis's AP: the commonest sense's share, averaged over clusters of two or more usages."""

    name = "ap"

    def score(self, answers: Answers) -> float:
        table = answers.table[:, answers.table.sum(axis=0) >= 2]
        return float((table.max(axis=0) / table.sum(axis=0)).mean()) if table.size else math.nan


@hookimpl
def register_components() -> list[type[Component]]:
    return [Clusters, SharedClusters, SharedClusterPrecision]
