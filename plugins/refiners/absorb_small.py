import numpy as np

from senseweave import Component, Evidence, Refiner, hookimpl, param
from senseweave.toolkit import Ints


class AbsorbSmall(Refiner):
    """Move each usage of a small cluster to the large cluster that it is most like, on average."""

    min_size: int = param(2, "A large cluster has at least this many usages.", ge=1)
    min_share: float = param(0.0, "It also has at least this share of the usages.", ge=0, le=1)
    keep: int | None = param(None, "At most this many clusters stay. The largest always does.", ge=1)

    def refine(self, labels: Ints, evidence: Evidence) -> Ints:
        sizes = np.bincount(labels)[: self.keep]
        large = max(1, int((sizes >= max(self.min_size, self.min_share * len(labels))).sum()))
        small = labels >= large
        refined = labels.copy()
        refined[small] = evidence.affinity(np.minimum(labels, large))[small, :large].round(9).argmax(axis=1)
        return refined


@hookimpl
def register_components() -> list[type[Component]]:
    return [AbsorbSmall]
