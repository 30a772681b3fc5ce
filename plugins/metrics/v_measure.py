from senseweave import Answers, Component, Metric, hookimpl
from senseweave.toolkit import harmonic_mean


class Homogeneity(Metric):
    """1 - H(sense given cluster) / H(sense), or 1 if there is one sense."""

    def score(self, answers: Answers) -> float:
        joint, sense, cluster = answers.entropies
        return _explained(sense, joint - cluster)


class Completeness(Metric):
    """1 - H(cluster given sense) / H(cluster), or 1 if there is one cluster."""

    def score(self, answers: Answers) -> float:
        joint, sense, cluster = answers.entropies
        return _explained(cluster, joint - sense)


class VMeasure(Metric):
    """The harmonic mean of homogeneity and completeness."""

    def score(self, answers: Answers) -> float:
        return harmonic_mean(Homogeneity().score(answers), Completeness().score(answers))


def _explained(entropy: float, remaining: float) -> float:
    return round(1 - remaining / entropy, 14) + 0.0 if entropy else 1.0


@hookimpl
def register_components() -> list[type[Component]]:
    return [Homogeneity, Completeness, VMeasure]
