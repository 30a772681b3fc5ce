import math

import numpy as np

from senseweave import Component, Evidence, StopCriterion, Tree, hookimpl, param
from senseweave.toolkit import Floats, Ints

# A rival that is further behind than this is no rival, and neither is one that does not exist.
WIDEST_LEAD = 2.0


class SameSense(StopCriterion):
    """Stop where two clusters' usages are unlikely to share a sense. The scores must be log odds.

    It also gives subsenses, and the probability that a new usage is in the right cluster.
    """

    reads_scores = True
    threshold: float = param(-0.5, "Clusters merge while their mean log odds is at least this.")
    relative: float = param(0.0, "The threshold moves by this share of the word's mean log odds.", ge=0, le=1)
    easing: float = param(
        0.0, "It falls by this times log(usages / 100), since many usages show many differences.", ge=0
    )
    subsense_step: float = param(0.5, "Subsenses are cut this much higher.", ge=0)
    stray: float = param(-2.0, "A new usage whose mean log odds is lower with every cluster fits none.")
    confidence: tuple[float, float, float] = param(
        (1.0, 1.0, 0.0),
        "The log odds that a new usage is placed rightly: the weights of its mean log odds with its cluster and of "
        "that cluster's lead, and a constant.",
    )

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        return self._merges_above(self.threshold, tree, evidence)

    def finer_cut(self, tree: Tree, evidence: Evidence) -> int:
        return self._merges_above(self.threshold + self.subsense_step, tree, evidence)

    def assess(self, scores: Floats, labels: Ints) -> tuple[Ints, Floats, Ints]:
        from scipy.special import expit

        nearest, closeness, lead = nearest_clusters(scores, labels)
        of_closeness, of_lead, constant = self.confidence
        odds = of_closeness * closeness + of_lead * lead + constant
        return nearest, expit(odds), np.asarray(closeness >= self.stray)

    def _merges_above(self, threshold: float, tree: Tree, evidence: Evidence) -> int:
        if tree.size < 2:
            return 0
        scores = evidence.similarity
        mean = (scores.sum(dtype=float) - scores.trace(dtype=float)) / (tree.size * (tree.size - 1))
        threshold += self.relative * round(float(mean), 7) - self.easing * math.log(tree.size / 100)
        return next((kept for kept, merge in enumerate(tree.merges) if merge.score < threshold), len(tree))


def nearest_clusters(scores: Floats, labels: Ints) -> tuple[Ints, Floats, Floats]:
    """For each row: the cluster with the highest mean score, that mean, and its lead over the next cluster."""
    members = np.eye(labels.max() + 1)[labels]
    means = (scores @ (members / members.sum(axis=0))).round(7)
    ranked = np.sort(means, axis=1)
    lead = ranked[:, -1] - ranked[:, -2] if labels.max() else np.full(len(means), WIDEST_LEAD)
    return means.argmax(axis=1), ranked[:, -1], np.minimum(lead, WIDEST_LEAD)


@hookimpl
def register_components() -> list[type[Component]]:
    return [SameSense]
