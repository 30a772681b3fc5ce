"""A quick model of a slow method's answers: ridge regression from rough vectors to its labels."""

import numpy as np
from numpy.typing import NDArray

from senseweave.base.arrays import Floats, Ints

RIDGE = 0.3
# Of each round's reading, these shares go to the usages that are unlike all before, and to those that may be rare.
FOR_UNLIKE, FOR_RARE = 0.2, 0.3
RARE_SHARE = 0.02


class Guesser:
    def __init__(self, vectors: Floats, classes: int) -> None:
        """`vectors` are those of all usages, learned or not. The last class is for those that fit no sense."""
        self._vectors, width = vectors, vectors.shape[1]
        self._gram = RIDGE * np.eye(width)
        self._sums = np.zeros((width, classes))
        self._sizes = np.zeros(classes)

    def learn(self, rows: Ints, labels: Ints) -> None:
        vectors = self._vectors[rows].astype(np.float64)
        members = np.eye(len(self._sizes))[labels]
        self._gram += vectors.T @ vectors
        self._sums += vectors.T @ members
        self._sizes += members.sum(axis=0)

    def scores(self) -> Floats:
        """For each usage and class, near 1 if it belongs there. They are rounded so that threads cannot tip a tie."""
        from scipy.linalg import solve

        weights = solve(self._gram, self._sums, assume_a="pos")
        return np.concatenate([block @ weights for block in self._blocks()]).round(6)

    def labels(self, rows: Ints) -> Ints:
        """The likeliest class of each, never the last."""
        return np.asarray(self.scores()[rows, :-1].argmax(axis=1))

    def strangeness(self) -> Floats:
        """How little of each usage the learned ones account for: the variance of its scores."""
        from scipy.linalg import cholesky, solve_triangular

        root = cholesky(self._gram, lower=True)
        parts = [np.square(solve_triangular(root, block.T, lower=True)).sum(axis=0) for block in self._blocks()]
        return np.concatenate(parts).round(6)

    def worth_reading(self, is_open: NDArray[np.bool_], count: int, strangeness: Floats) -> Ints:
        """The rows of `count` of the open usages."""
        scores, left = self.scores(), np.flatnonzero(is_open)
        is_rare = (self._sizes > 0) & (self._sizes < RARE_SHARE * self._sizes.sum())
        is_rare[-1] = self._sizes[-1] > 0
        # A small class's scores are shrunk towards 0, so each has its own turn, and offers its likeliest usages.
        turns = np.argsort(-scores[left][:, is_rare], axis=0, kind="stable")[:count].ravel()
        best_two = np.sort(scores[left], axis=1)[:, -2:]
        queues = (
            (np.argsort(-strangeness[left], kind="stable"), FOR_UNLIKE),
            (turns, FOR_UNLIKE + FOR_RARE),
            (np.argsort(best_two[:, 1] - best_two[:, 0], kind="stable"), 1),
        )
        chosen: dict[int, None] = {}
        for queue, share in queues:
            for row in queue.tolist():
                if len(chosen) >= share * count:
                    break
                chosen[row] = None
        return np.sort(left[list(chosen)])

    def _blocks(self) -> list[Floats]:
        return np.array_split(self._vectors, 1 + len(self._vectors) // 2000)
