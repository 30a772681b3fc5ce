import numpy as np

from senseweave import Component, Evidence, Selector, hookimpl, reciprocal
from senseweave.toolkit import Floats, Ints, Space


class RelCoh(Selector):
    """Kuoka's relative coherence, rel_intra / rel_inter. With several views, the mean over them."""

    def score(self, labels: Ints, evidence: Evidence) -> float:
        return float(np.mean([_rel_coh(space, labels) for space in evidence.spaces.values()]))


def _rel_coh(space: Space, labels: Ints) -> float:
    members = np.eye(labels.max() + 1)[labels]
    averaging = members / members.sum(axis=0)
    usage_by_centroid = space.gram @ averaging
    centroid_by_centroid = averaging.T @ usage_by_centroid
    scale = reciprocal(np.sqrt(np.maximum(centroid_by_centroid.diagonal(), 0)))
    to_own = usage_by_centroid[np.arange(len(labels)), labels] * scale[labels] * reciprocal(space.norms)
    intra = sum(_relative(to_own[labels == cluster]).mean() for cluster in range(len(scale)))
    # The length of the centroids' mean cancels in cos / max cos.
    inter = _relative(centroid_by_centroid.mean(axis=1) * scale).sum()
    return float(intra / inter) if inter > 0 else 0.0


def _relative(cosines: Floats) -> Floats:
    return cosines / cosines.max() if cosines.max() > 0 else np.zeros_like(cosines)


@hookimpl
def register_components() -> list[type[Component]]:
    return [RelCoh]
