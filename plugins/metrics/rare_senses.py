import math

import numpy as np

from senseweave import Answers, Component, Metric, hookimpl, param


class RareSenses(Metric):
    """The share of the senses, other than the commonest, that some cluster matches with an F1 of a half or more."""

    least_f1: float = param(0.5, "How well a cluster must match a sense.", gt=0, le=1)

    def score(self, answers: Answers) -> float:
        shared = answers.table
        senses, clusters = shared.sum(axis=1), shared.sum(axis=0)
        best = (2 * shared / (senses[:, None] + clusters)).max(axis=1)
        # Of equally common senses, the best found is the commonest, so that their order does not matter.
        others = np.delete(best, np.lexsort((best, senses))[-1])
        return float(np.mean(others >= self.least_f1)) if len(others) else math.nan


@hookimpl
def register_components() -> list[type[Component]]:
    return [RareSenses]
