import numpy as np

from senseweave import Component, Evidence, Refiner, hookimpl, param
from senseweave.toolkit import Floats, Ints


class Grade(Refiner):
    """Give graded memberships, by a softmax of each usage's mean similarity to each cluster. It goes last."""

    temperature: float = param(0.3, "In standard deviations of the word's pair scores. Higher is softer.", gt=0)
    floor: float = param(0.1, "Memberships under this share of a usage's strongest are dropped.", ge=0, le=1)

    def refine(self, labels: Ints, evidence: Evidence) -> Floats:
        if labels.max() == 0:
            return np.ones((len(labels), 1))
        affinity, usages = evidence.affinity(labels), np.arange(len(labels))
        own = np.nan_to_num(affinity[usages, labels], nan=np.inf)[:, None]
        spread = max(float(evidence.similarity[np.triu_indices(len(labels), 1)].std()), 1e-9)
        # A usage's own cluster stays its strongest, so the hard clusters do not change.
        weights = np.minimum(np.exp(np.minimum(affinity - own, 0) / (self.temperature * spread)), 0.99)
        weights[usages, labels] = 1
        weights[weights < self.floor] = 0
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Grade]
