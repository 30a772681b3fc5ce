import numpy as np

from senseweave import Component, Evidence, Refiner, hookimpl, param
from senseweave.toolkit import Ints


class Reassign(Refiner):
    """Move each usage to the cluster that it is most like on average. This undoes early merges that went wrong."""

    rounds: int = param(2, "How often all usages move.", ge=1, le=100)

    def refine(self, labels: Ints, evidence: Evidence) -> Ints:
        for _ in range(self.rounds):
            # A usage that is alone in its cluster stays there.
            affinity = np.nan_to_num(evidence.affinity(labels).round(9), nan=np.inf)
            labels = np.unique(affinity.argmax(axis=1), return_inverse=True)[1]
        return labels


@hookimpl
def register_components() -> list[type[Component]]:
    return [Reassign]
