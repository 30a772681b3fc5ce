"""Agglomerative clustering through several views, for any normalizer and combiner.

Only inner products are kept. The cosine of two centroids is G[i, j] / sqrt(G[i, i] G[j, j]) on
summed rows, so a merge adds two rows whatever the dimension. Average link is the same update on
unit vectors, with the sizes as divisor. Each cluster remembers its best later partner, and is only
scanned again when that bound comes to the top.
"""

import math

import numpy as np

from senseweave import limits
from senseweave.arrays import Floats, reciprocal
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.fusion import SCORE_DIGITS, Fusion
from senseweave.clustering.space import COSINE_DIGITS, row_blocks, settled
from senseweave.clustering.tree import Linkage, Merge, Tree
from senseweave.errors import InputError
from senseweave.feedback import progress


def agglomerate(evidence: Evidence, linkage: Linkage = "centroid") -> Tree:
    """Merge the best pair until none is left. Of equal pairs, the one with the earliest usages goes first."""
    size = evidence.size
    if size > limits.CLUSTERED_USAGES:
        raise InputError(
            f"{size:,} usages of one word are over the limit of {limits.CLUSTERED_USAGES:,}. Cluster a sample."
        )
    merges: list[Merge] = []
    if size > 1:
        engine = _Engine(evidence.fusion, size, linkage)
        steps = range(size - 1)
        for _ in steps if size < 3000 else progress(steps, "Merging", unit="merges"):
            if (merge := engine.merge_best()) is None:
                break
            merges.append(merge)
    return Tree(size, merges, linkage)


class _Engine:
    def __init__(self, fusion: Fusion, size: int, linkage: Linkage) -> None:
        self.fusion, self.size, self.linkage = fusion, size, linkage
        dtype, views = fusion.spaces[0].dtype, len(fusion.spaces)
        self.products = np.empty((views, size, size), dtype)
        for products, space in zip(self.products, fusion.spaces, strict=True):
            space.write_products(products, unit=linkage == "average")
        norms = np.array([space.norms for space in fusion.spaces], dtype)
        self.scale = reciprocal(norms) if linkage == "centroid" else np.ones_like(norms)
        self.sizes = [1] * size
        self.noise = 8 * float(np.finfo(dtype).eps)
        self.locks = fusion.combiner.locks_views and views > 1
        self.barred = np.zeros((views, size), dtype)  # -inf in the views that a cluster may not use
        self.gone: Floats = np.zeros(size, dtype)  # -inf for a cluster that was merged into an earlier one
        self.best: Floats = np.full(size, -np.inf, dtype)
        self.partner = np.zeros(size, np.intp)
        self.stale = np.zeros(size, bool)
        self._scan_all()

    def merge_best(self) -> Merge | None:
        while self.stale[first := int(self.best.argmax())] and self.best[first] > -np.inf:
            self._keep_best(first, self._combined(self._view_scores(first, first + 1), first + 1))
        if self.best[first] == -np.inf:
            return None
        second, score = int(self.partner[first]), float(self.best[first])
        view = self._winner(first, second)
        self._join(first, second, view)
        self._update_partners(first, second)
        return Merge(first, second, score, self.fusion.labels[view])

    def _scan_all(self) -> None:
        for rows in row_blocks(self.size):
            later = slice(rows.start, None)
            cosines = self.products[:, rows, later] * (self.scale[:, rows, None] * self.scale[:, None, later])
            scores = self.fusion.scores(settled(cosines, COSINE_DIGITS)).copy()
            scores[np.tril_indices(len(scores))] = -np.inf
            self.best[rows], self.partner[rows] = scores.max(axis=1), rows.start + scores.argmax(axis=1)

    def _view_scores(self, cluster: int, start: int, stop: int | None = None) -> Floats:
        cosines = self.products[:, cluster, start:stop] * (self.scale[:, start:stop] * self.scale[:, cluster, None])
        scores = self.fusion.normalize_all(settled(cosines, COSINE_DIGITS))
        if self.locks:
            scores += self.barred[:, start:stop]
            scores += self.barred[:, cluster, None]
        return scores

    def _combined(self, scores: Floats, start: int) -> Floats:
        return self.fusion.combine(scores) + self.gone[start:]

    def _winner(self, first: int, second: int) -> int:
        if len(self.products) == 1:
            return 0
        scores = self._view_scores(first, second, second + 1)[:, 0]
        return int((scores >= scores.max() - 10.0**-SCORE_DIGITS).argmax())

    def _join(self, first: int, second: int, winner: int) -> None:
        self.sizes[first] += self.sizes[second]
        self.gone[second] = self.best[second] = -np.inf
        for view, products in enumerate(self.products):
            if self.locks and view != winner:
                self.barred[view, first] = -np.inf
                continue
            parts = float(products[first, first]) + float(products[second, second])
            square = parts + 2 * float(products[first, second])
            products[first] += products[second]
            products[first, first] = square
            products[:, first] = products[first]
            if self.linkage == "average":
                self.scale[view, first] = 1 / self.sizes[first]
            else:  # opposite vectors cancel to noise, which must count as a zero vector
                self.scale[view, first] = 1 / math.sqrt(square) if square > self.noise * parts else 0

    def _update_partners(self, first: int, second: int) -> None:
        scores = self._combined(self._view_scores(first, 0), 0)
        new, best, partner, stale = scores[:first], self.best[:first], self.partner[:first], self.stale[:first]
        improved = (new > best) | ((new == best) & (partner >= first) & ~stale)
        self.stale[:second] |= (self.partner[:second] == first) | (self.partner[:second] == second)
        best[improved], partner[improved], stale[improved] = new[improved], first, False
        self._keep_best(first, scores[first + 1 :])

    def _keep_best(self, cluster: int, later_scores: Floats) -> None:
        choice = int(later_scores.argmax())
        self.best[cluster], self.partner[cluster], self.stale[cluster] = (
            later_scores[choice],
            cluster + 1 + choice,
            False,
        )
