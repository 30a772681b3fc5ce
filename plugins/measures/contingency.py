"""Measures on whether two words are present in a context. Each is scaled to lie from -1 to 1."""

from collections.abc import Sequence

import numpy as np

from senseweave import Component, Measure, dense, hookimpl, reciprocal
from senseweave.toolkit import Floats, Matrix


class MutualInformation(Measure):
    """Pointwise mutual information, which Yokoyama et al. propose, divided by -log P(both)."""

    def associations(self, counts: Matrix, columns: Sequence[int]) -> Floats:
        both, first, second = _shares(counts, columns)
        with np.errstate(divide="ignore", invalid="ignore"):
            scaled = np.log(both / (first * second)) / -np.log(both)
        return np.where(both == 0, -np.sign(first * second), np.nan_to_num(scaled))


class LogLikelihood(Measure):
    """The signed root of Dunning's G², as a share of the most that the two words' frequencies allow."""

    def associations(self, counts: Matrix, columns: Sequence[int]) -> Floats:
        from scipy.special import entr

        both, first, second = _shares(counts, columns)
        cells = both, first - both, second - both, 1 - first - second + both
        entropies = entr(first) + entr(1 - first), entr(second) + entr(1 - second)
        information = entropies[0] + entropies[1] - sum(entr(cell.clip(0)) for cell in cells)  # G² / 2n
        share = information.clip(0) * reciprocal(np.sqrt(entropies[0] * entropies[1]))
        return np.asarray(np.sign((both - first * second).round(15)) * np.sqrt(share))


def _shares(counts: Matrix, columns: Sequence[int]) -> tuple[Floats, Floats, Floats]:
    """The shares of contexts that hold both words, the row's word, and the column's."""
    present, size = counts.sign(), counts.shape[0]
    alone = present.sum(axis=0) / size
    return dense(present.T @ present[:, columns]) / size, alone[:, None], alone[None, columns]


@hookimpl
def register_components() -> list[type[Component]]:
    return [MutualInformation, LogLikelihood]
