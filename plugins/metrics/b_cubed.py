from senseweave import Answers, Component, Metric, hookimpl
from senseweave.toolkit import harmonic_mean


class BCubedPrecision(Metric):
    """The share of a usage's cluster that has its sense, averaged over usages."""

    def score(self, answers: Answers) -> float:
        return float((answers.table**2 / answers.table.sum(axis=0)).sum() / answers.size)


class BCubedRecall(Metric):
    """The share of a usage's sense that is in its cluster, averaged over usages."""

    def score(self, answers: Answers) -> float:
        return float((answers.table.T**2 / answers.table.sum(axis=1)).sum() / answers.size)


class BCubedF(Metric):
    """The harmonic mean of B-cubed precision and recall."""

    def score(self, answers: Answers) -> float:
        return harmonic_mean(BCubedPrecision().score(answers), BCubedRecall().score(answers))


@hookimpl
def register_components() -> list[type[Component]]:
    return [BCubedPrecision, BCubedRecall, BCubedF]
