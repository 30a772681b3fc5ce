"""The engine as a scikit-learn estimator on a list of matrices."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, get_args

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from senseweave.base.arrays import Ints, Matrix
from senseweave.base.errors import unknown
from senseweave.clustering.combiner import Combiner
from senseweave.clustering.engine import agglomerate
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.normalizer import Normalizer
from senseweave.clustering.space import NamedMatrix, Space
from senseweave.clustering.steps import run_stop
from senseweave.clustering.stop_criterion import StopCriterion
from senseweave.clustering.tree import Linkage
from senseweave.clustering.vectors import as_matrix
from senseweave.spec.components import component


class MultiViewClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Agglomerative clustering of the same items seen through several matrices.

    `normalizer`, `combiner` and `stop` are written as in a spec, or are component instances.
    `fit` takes a list of matrices, dense or sparse, whose labels are "0", "1", ..., or a dict of them.

    After fitting, `labels_` numbers the clusters from 0, largest first. `children_`, `scores_` and
    `views_` hold the whole history of merges, and `n_merges_` says how many of them the cut kept.
    """

    def __init__(
        self,
        normalizer: Any = "z-score",
        combiner: Any = "max",
        stop: Any = "count-and-size",
        linkage: Linkage = "centroid",
    ) -> None:
        self.normalizer = normalizer
        self.combiner = combiner
        self.stop = stop
        self.linkage = linkage

    def fit(self, X: Sequence[Matrix] | Mapping[str, Matrix] | Matrix, y: object = None) -> Self:
        matrices = _labelled_matrices(X)
        if self.linkage not in get_args(Linkage):
            raise ValueError(unknown("linkage", self.linkage, get_args(Linkage)))
        combiner, stop = component(Combiner, self.combiner), component(StopCriterion, self.stop)
        combiner.check_views(list(matrices))
        order = _content_order(list(matrices.values()))
        spaces = {label: Space(NamedMatrix(matrix[order], None)) for label, matrix in matrices.items()}
        evidence = Evidence(len(order), lambda: spaces, component(Normalizer, self.normalizer), combiner)
        tree = agglomerate(evidence, self.linkage)
        self.n_merges_ = run_stop(stop, tree, evidence)
        self.n_clusters_ = len(order) - self.n_merges_
        self.labels_ = tree.labels(self.n_merges_)[np.argsort(order)]
        self.children_ = np.concatenate([order, len(order) + np.arange(len(tree))])[tree.children]
        self.scores_ = np.array([merge.score for merge in tree.merges])
        self.views_ = [merge.view for merge in tree.merges]
        return self


def _labelled_matrices(given: Any) -> dict[str, Matrix]:
    if not isinstance(given, Mapping):
        given = dict(enumerate([given] if getattr(given, "ndim", 0) == 2 else given))
    matrices = {}
    for label, matrix in given.items():
        try:
            matrices[str(label)] = as_matrix(matrix)
        except ValueError as error:
            raise ValueError(f"view {label} is or holds {error}.") from None
    rows = [matrix.shape[0] for matrix in matrices.values()]
    if len(set(rows)) != 1 or not rows[0]:
        raise ValueError(f"give one or more matrices, all with the same rows. Their numbers of rows are {rows}.")
    return matrices


def _content_order(matrices: list[Matrix]) -> Ints:
    """Ties are broken by position, so positions must follow from content, alike for dense and sparse rows."""
    return np.asarray(np.lexsort([_row_hashes(matrix) for matrix in matrices]))


def _row_hashes(matrix: Matrix) -> Ints:
    """The sum, modulo 2**64, of each value's bits times a number for its column. Zeros add nothing."""
    is_dense = isinstance(matrix, np.ndarray)
    bits = np.add(matrix if is_dense else matrix.data, 0.0, dtype=np.float64).view(np.uint64)  # -0 becomes 0
    bits ^= bits >> 31
    factors = (np.arange(matrix.shape[1]) if is_dense else matrix.indices).astype(np.uint64) + 1
    for _ in range(3):
        factors = (factors ^ factors >> 29) * 0x9E3779B97F4A7C15 | 1
    if is_dense:
        return np.asarray(np.einsum("ij,j->i", bits, factors))
    return np.asarray(np.diff(np.cumulative_sum(bits * factors, include_initial=True)[matrix.indptr]))
