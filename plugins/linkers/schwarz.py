from collections.abc import Sequence

import numpy as np

from senseweave import Component, Evidence, KnownSense, Linker, Links, hookimpl, param, reciprocal
from senseweave.toolkit import Ints


class Schwarz(Linker):
    """Schwarz et al. (2010): a small cluster far from all the others is a rare or new sense. It uses no dictionary."""

    needs_senses = False
    max_share: float = param(0.1, "A rare sense has at most this share of the usages.", gt=0, le=1)
    min_size: int = param(2, "It has at least this many.", ge=1)
    distance: float = param(0.8, "Its centroid has at least this cosine distance from every other.", ge=0, le=1)

    def link(self, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
        members, sizes = np.eye(labels.max() + 1)[labels], np.bincount(labels)
        products = members.T @ evidence.cosines @ members
        scale = reciprocal(np.sqrt(products.diagonal().clip(0)))
        distances = 1 - (products * np.outer(scale, scale) - np.eye(len(sizes))).max(axis=1).clip(0, 1)
        is_rare = (sizes >= self.min_size) & (sizes <= self.max_share * len(labels))
        novelty = (distances * (1 - sizes / len(labels))).round(9)
        return Links(np.zeros(len(sizes), dtype=np.intp), novelty, is_rare & (distances >= self.distance))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Schwarz]
