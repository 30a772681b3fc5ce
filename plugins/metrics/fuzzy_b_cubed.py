import numpy as np

from senseweave import Answers, Component, Metric, hookimpl, reciprocal
from senseweave.toolkit import Floats, Labelling, Matrix, harmonic_mean


class FuzzyBCubed(Metric):
    """SemEval-2013's B-cubed for graded labels. The task's own total is in the semeval2013 protocol."""

    def score(self, answers: Answers) -> float:
        return harmonic_mean(*fuzzy_b_cubed_sides(answers))


def fuzzy_b_cubed_sides(answers: Answers) -> tuple[float, float]:
    """The mean share of the gold agreement that the system has too, and the reverse."""
    gold, system = _agreement(answers.gold), _agreement(answers.system)
    shared = np.minimum(gold[0], system[0])
    of_gold, of_system = (
        float(((shared * reciprocal(agreement)).sum(axis=1) * reciprocal(partners.sum(axis=1))).mean())
        for agreement, partners in (gold, system)
    )
    return of_gold, of_system


def _agreement(labelling: Labelling) -> tuple[Floats, Matrix]:
    """For each pair of distinct usages: how far they agree, and whether they share a label."""
    shape = (len(labelling.labels),) * 2
    agreement, partners = np.zeros(shape), np.zeros(shape, dtype=bool)
    for column, present in zip(labelling.weights.T, labelling.present.T, strict=True):
        holders = np.flatnonzero(present)
        pairs = np.ix_(holders, holders)
        agreement[pairs] += 1 - np.abs(np.subtract.outer(column[holders], column[holders]))
        partners[pairs] = True
    np.fill_diagonal(agreement, 0)
    np.fill_diagonal(partners, False)
    return agreement, partners


@hookimpl
def register_components() -> list[type[Component]]:
    return [FuzzyBCubed]
