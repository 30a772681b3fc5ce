from collections.abc import Sequence

import numpy as np

from senseweave import Component, Measure, dense, hookimpl, reciprocal
from senseweave.toolkit import Floats, Matrix


class Correlation(Measure):
    """Pearson's correlation of two words' counts over the contexts (Yokoyama et al.)."""

    def associations(self, counts: Matrix, columns: Sequence[int]) -> Floats:
        size = counts.shape[0]
        means = counts.sum(axis=0) / size
        scale = reciprocal(np.sqrt(((counts * counts).sum(axis=0) / size - means**2).round(12).clip(0)))
        covariance = dense(counts.T @ counts[:, columns]) / size - np.outer(means, means[columns])
        return np.asarray(covariance * np.outer(scale, scale[columns]))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Correlation]
