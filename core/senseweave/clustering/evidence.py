"""Everything that a clusterer may know about one word."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from senseweave.base.arrays import Floats, Ints, read_only
from senseweave.base.errors import SpecError
from senseweave.clustering.combiner import Combiner
from senseweave.clustering.fusion import Fusion
from senseweave.clustering.normalizer import Normalizer
from senseweave.clustering.space import Space, row_blocks
from senseweave.clustering.view import View
from senseweave.models.background import Background
from senseweave.text.usage import Usage


@dataclass(frozen=True, eq=False)
class Evidence:
    """Each part is computed when it is first used. Usages are in an order fixed by their content."""

    size: int
    load_spaces: Callable[[], Mapping[str, Space]]
    normalizer: Normalizer
    combiner: Combiner
    texts: tuple[Sequence[Usage], Background] | None = None
    views: Mapping[str, View] = field(default_factory=dict)
    """The views behind `spaces`, for turning other text into vectors."""

    @property
    def usages(self) -> Sequence[Usage]:
        return self._texts[0]

    @property
    def background(self) -> Background:
        return self._texts[1]

    @cached_property
    def spaces(self) -> Mapping[str, Space]:
        """Each view's vectors, under the view's label."""
        if not (spaces := self.load_spaces()):
            raise SpecError("a system that compares usages has no views. Give it some under 'views'.")
        return spaces

    @property
    def flat_views(self) -> list[str]:
        """The labels of views in which all pairs are equally alike. It takes three usages to tell."""
        return [label for label, space in self.spaces.items() if space.is_flat and self.size > 2]

    @cached_property
    def fusion(self) -> Fusion:
        return Fusion(self.spaces, self.normalizer, self.combiner)

    @cached_property
    def similarity(self) -> Floats:
        """The normalized and combined score of every pair of usages, as a square matrix."""
        scores: Floats = np.empty((self.size, self.size), self.fusion.spaces[0].dtype)
        for rows in row_blocks(self.size):
            later = slice(rows.start, None)
            scores[rows, later] = block = self.fusion.between(rows, later)
            scores[later, rows] = block.T
        return read_only(scores)

    @cached_property
    def cosines(self) -> Floats:
        """The mean of the views' cosines: the inner products of their unit vectors, laid end to end."""
        spaces = self.fusion.spaces
        return read_only(np.asarray(sum(space.cosines() for space in spaces)) / len(spaces))

    @cached_property
    def points(self) -> Floats:
        """Coordinates whose inner products are `cosines`, for methods that need vectors."""
        values, vectors = np.linalg.eigh(self.cosines)
        kept = values >= values[-1] * 1e-7
        return read_only(vectors[:, kept] * np.sqrt(np.maximum(values[kept], 0)))

    def affinity(self, labels: Ints) -> Floats:
        """Usages by clusters: the mean `similarity` to the cluster's other members, or NaN if there are none."""
        members = np.eye(labels.max() + 1, dtype=self.similarity.dtype)[labels]
        totals = self.similarity @ members - members * self.similarity.diagonal()[:, None]
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.where(members.sum(axis=0) > members, totals / (members.sum(axis=0) - members), np.nan)

    @property
    def _texts(self) -> tuple[Sequence[Usage], Background]:
        if self.texts is None:
            raise SpecError("this method needs the usages' text, and was given only matrices.")
        return self.texts
