"""The engine as a scikit-learn estimator on a list of matrices."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self, get_args

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics import adjusted_rand_score
from sklearn.utils.validation import check_is_fitted

from senseweave.base.arrays import Ints, Matrix
from senseweave.base.errors import SenseweaveError, unknown
from senseweave.base.feedback import log
from senseweave.clustering.assign import place
from senseweave.clustering.combiner import Combiner
from senseweave.clustering.engine import agglomerate
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.fusion import Fusion
from senseweave.clustering.normalizer import Normalizer
from senseweave.clustering.space import NamedMatrix, Space, row_blocks
from senseweave.clustering.steps import run_stop
from senseweave.clustering.stop_criterion import StopCriterion
from senseweave.clustering.tree import Linkage
from senseweave.components.component import Component
from senseweave.senses.multi_view_data import MultiViewData
from senseweave.spec.components import component

STEPS: dict[str, type[Component]] = {"normalizer": Normalizer, "combiner": Combiner, "stop": StopCriterion}


class MultiViewClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Agglomerative clustering of the same items seen through several matrices.

    `normalizer`, `combiner` and `stop` are written as in a spec, or are component instances.
    `fit` takes a list of matrices, dense or sparse, whose labels are "0", "1", ..., or a dict of them.
    For scikit-learn to split their rows, as `GridSearchCV` does, wrap them in `MultiViewData`.
    The steps' own parameters are nested ones, such as `stop__clusters`.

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

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        parameters: dict[str, Any] = super().get_params(deep=False)
        for step, kind in STEPS.items() if deep else ():
            with suppress(SenseweaveError):  # a wrong step is for `fit` to report
                own = component(kind, parameters[step]).parameters()
                parameters |= {f"{step}__{name}": value for name, value in own.items()}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        super().set_params(**{name: value for name, value in parameters.items() if "__" not in name})
        nested = [(*name.split("__", 1), value) for name, value in parameters.items() if "__" in name]
        for step, name, value in nested:
            if step not in STEPS:
                raise ValueError(unknown("step", step, STEPS))
            given = getattr(self, step)
            if isinstance(given, Component):
                given = {"use": type(given), **given.parameters()}
            setattr(self, step, {**(given if isinstance(given, Mapping) else {"use": given}), name: value})
        for step in dict.fromkeys(step for step, _, _ in nested):
            try:
                component(STEPS[step], getattr(self, step))
            except SenseweaveError as error:
                raise ValueError(str(error)) from None
        return self

    def fit(self, X: Sequence[Matrix] | Mapping[str, Matrix] | MultiViewData | Matrix, y: object = None) -> Self:
        matrices = MultiViewData(X).matrices
        if self.linkage not in get_args(Linkage):
            raise ValueError(unknown("linkage", self.linkage, get_args(Linkage)))
        combiner, stop = component(Combiner, self.combiner), component(StopCriterion, self.stop)
        combiner.check_views(list(matrices))
        order = _content_order(list(matrices.values()))
        spaces = {label: Space(NamedMatrix(matrix[order], None)) for label, matrix in matrices.items()}
        evidence = Evidence(len(order), lambda: spaces, component(Normalizer, self.normalizer), combiner)
        for label in evidence.flat_views:
            log.warning("The view '%s' is empty or constant, so it tells none of the rows apart.", label)
        tree = agglomerate(evidence, self.linkage)
        self.n_merges_ = run_stop(stop, tree, evidence)
        self.n_clusters_ = len(order) - self.n_merges_
        self.labels_ = tree.labels(self.n_merges_)[np.argsort(order)]
        self.children_ = np.concatenate([order, len(order) + np.arange(len(tree))])[tree.children]
        self.scores_ = np.array([merge.score for merge in tree.merges])
        self.views_ = [merge.view for merge in tree.merges]
        self._known, self._known_labels = (
            {label: matrix[order] for label, matrix in matrices.items()},
            self.labels_[order],
        )
        return self

    def predict(self, X: Sequence[Matrix] | Mapping[str, Matrix] | MultiViewData | Matrix) -> Ints:
        """For each new row, the cluster of its nearest fitted rows."""
        check_is_fitted(self)
        new, known = MultiViewData(X), len(self.labels_)
        widths = {label: matrix.shape[1] for label, matrix in self._known.items()}
        if {label: matrix.shape[1] for label, matrix in new.matrices.items()} != widths:
            raise ValueError(f"give the views that were fitted, whose numbers of columns are {widths}.")
        spaces = {label: Space(NamedMatrix(matrix, None)) for label, matrix in self._known.items()}
        fusion = Fusion(spaces, component(Normalizer, self.normalizer), component(Combiner, self.combiner))
        both = [Space(NamedMatrix(_stacked(self._known[label], new.matrices[label]), None)) for label in fusion.labels]
        blocks = [
            fusion.scores(np.stack([space.cosines(rows, slice(known)) for space in both]))
            for rows in row_blocks(known + len(new))
        ]
        return place(np.concatenate(blocks), self._known_labels).labels

    def score(self, X: Sequence[Matrix] | Mapping[str, Matrix] | MultiViewData | Matrix, y: object) -> float:
        """The adjusted Rand index of `predict(X)` against the true classes."""
        return float(adjusted_rand_score(y, self.predict(X)))


def _stacked(known: Matrix, new: Matrix) -> Matrix:
    if isinstance(known, np.ndarray) and isinstance(new, np.ndarray):
        return np.vstack([known, new])
    from scipy.sparse import csr_array, vstack

    return vstack([csr_array(known), csr_array(new)], format="csr")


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
