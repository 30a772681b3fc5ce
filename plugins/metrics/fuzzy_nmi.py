import numpy as np

from senseweave import Answers, Component, Metric, hookimpl
from senseweave.toolkit import Floats, Matrix

BINS = 10


class FuzzyNmi(Metric):
    """SemEval-2013's normalized mutual information for graded labels."""

    def score(self, answers: Answers) -> float:
        gold, system, size = answers.gold.weights, answers.system.weights, answers.size
        gold_bins, system_bins = _binned(gold), _binned(system)
        gold_entropy, system_entropy = (_h(bins.mean(axis=0)).sum(axis=1) for bins in (gold_bins, system_bins))
        joint = _h(np.tensordot(gold_bins, system_bins, axes=(0, 0)) / size).sum(axis=(1, 3))
        admissible = _admissible(gold > 0, system > 0)
        gold_given = np.where(admissible, joint - system_entropy, np.inf).min(axis=1, initial=np.inf)
        system_given = np.where(admissible, joint - gold_entropy[:, None], np.inf).min(axis=0, initial=np.inf)
        explained = sum(
            np.where(np.isfinite(given), entropy - given, 0).sum()
            for entropy, given in ((gold_entropy, gold_given), (system_entropy, system_given))
        )
        largest = max(gold_entropy.sum(), system_entropy.sum())
        return float(explained / (2 * largest)) if largest else 1.0


def _binned(weights: Floats) -> Floats:
    """Usages by labels by bins, one-hot."""
    return np.asarray(np.eye(BINS)[np.searchsorted(np.arange(1, BINS) / BINS, weights)])


def _admissible(gold: Matrix, system: Matrix) -> Matrix:
    """A label may not explain another by being its complement."""
    both, only_gold, only_system, neither = (
        _h(first.T.astype(np.float64) @ second / len(gold)) for first in (gold, ~gold) for second in (system, ~system)
    )
    return both + neither >= only_gold + only_system


def _h(shares: Floats) -> Floats:
    return np.asarray(-shares * np.log2(np.where(shares > 0, shares, 1)))


@hookimpl
def register_components() -> list[type[Component]]:
    return [FuzzyNmi]
