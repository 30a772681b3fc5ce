"""Several matrices of the same items, as one array that scikit-learn can split by rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from senseweave.base.arrays import Matrix
from senseweave.clustering.vectors import as_matrix


class MultiViewData:
    """From a dict of matrices, dense or sparse, or a list whose labels are "0", "1", ..., or one matrix."""

    def __init__(self, views: "Sequence[Matrix] | Mapping[str, Matrix] | MultiViewData | Matrix") -> None:
        if isinstance(views, MultiViewData):
            views = views.matrices
        if not isinstance(views, Mapping):
            views = dict(enumerate([views] if getattr(views, "ndim", 0) == 2 else views))
        self.matrices: dict[str, Matrix] = {}
        for label, matrix in views.items():
            try:
                self.matrices[str(label)] = as_matrix(matrix)
            except ValueError as error:
                raise ValueError(f"view {label} is or holds {error}.") from None
        rows = [matrix.shape[0] for matrix in self.matrices.values()]
        if len(set(rows)) != 1 or not rows[0]:
            raise ValueError(f"give one or more matrices, all with the same rows. Their numbers of rows are {rows}.")
        self.shape = (rows[0],)

    def __len__(self) -> int:
        return int(self.shape[0])

    def __getitem__(self, rows: Any) -> "MultiViewData":
        chosen = np.atleast_1d(np.arange(len(self))[rows])
        return MultiViewData({label: matrix[chosen] for label, matrix in self.matrices.items()})
