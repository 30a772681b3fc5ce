from senseweave import Answers, Component, Metric, hookimpl
from senseweave.toolkit import harmonic_mean


class Purity(Metric):
    """The share of usages that have their cluster's commonest sense."""

    def score(self, answers: Answers) -> float:
        return float(answers.table.max(axis=0).sum() / answers.size)


class InversePurity(Metric):
    """The share of usages that are in their sense's commonest cluster."""

    def score(self, answers: Answers) -> float:
        return float(answers.table.max(axis=1).sum() / answers.size)


class PurityF(Metric):
    """The harmonic mean of purity and inverse purity."""

    def score(self, answers: Answers) -> float:
        return harmonic_mean(Purity().score(answers), InversePurity().score(answers))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Purity, InversePurity, PurityF]
