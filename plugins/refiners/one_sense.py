import numpy as np
from pydantic import PositiveFloat

from senseweave import Component, Evidence, Refiner, hookimpl, param
from senseweave.toolkit import Floats, Ints, SpecError, unknown


class OneSense(Refiner):
    """Answer "one sense" unless some cluster stands clearly apart from the largest. Otherwise nothing changes.

    A cut always finds some groups. Whether they are senses is judged by a weighted sum of three signs: the greatest
    separation from the largest cluster, the mean cosine of all pairs, and one over the number of usages.
    """

    views: dict[str, PositiveFloat] = param({}, "The weights of the views to judge by, none centred. By default, all.")
    weights: tuple[float, float, float] = param((1.0, 0.0, 0.0), "Those of the three signs.")
    threshold: float = param(0.2, "Below this sum, there is one sense.")

    def refine(self, labels: Ints, evidence: Evidence) -> Ints:
        if labels.max() == 0:
            return labels
        is_several = (
            round(float(np.dot(self.weights, signs_of_senses(self.cosines(evidence), labels))), 9) >= self.threshold
        )
        return labels if is_several else np.zeros_like(labels)

    def cosines(self, evidence: Evidence) -> Floats:
        for label in self.views.keys() - evidence.spaces.keys():
            raise SpecError(f"in refiner '{self.name}', {unknown('view label', label, evidence.spaces)}")
        if not self.views:
            return evidence.cosines
        weighted = [weight * evidence.spaces[label].cosines() for label, weight in self.views.items()]
        return np.asarray(np.sum(weighted, axis=0) / sum(self.views.values()))


def signs_of_senses(cosines: Floats, labels: Ints) -> tuple[float, float, float]:
    """There are at least two clusters, and cluster 0 is the largest."""
    size = len(labels)
    members = np.eye(labels.max() + 1)[labels]
    sizes = members.sum(axis=0)
    sums = members.T @ cosines @ members - np.diag(cosines.diagonal() @ members)
    mean = sums.sum() / (size * (size - 1))
    # A usage's pair with itself counts as an average one, so a small cluster must earn its tightness.
    within = ((sums.diagonal() / sizes + mean) / sizes).clip(1e-3)
    between = sums[0] / (sizes[0] * sizes)
    separation = 1 - between / np.sqrt(within * within[0])
    # One odd usage is no evidence of a sense. A few that agree are nearly as good as many.
    weighed = separation * np.sqrt(1 - 1 / sizes)
    return float(weighed[1:].max()), float(mean), 1 / size


@hookimpl
def register_components() -> list[type[Component]]:
    return [OneSense]
