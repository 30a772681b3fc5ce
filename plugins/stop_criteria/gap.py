import math
from dataclasses import replace

import numpy as np

from senseweave import Component, Evidence, NamedMatrix, Tree, dense, hookimpl, param
from senseweave.toolkit import Floats, Space, agglomerate

from .search import Search, criterion


class Gap(Search):
    """SenseClusters' gap statistic: stop where the criterion no longer gains more than it does on random data.

    Random data keeps a count matrix's row and column totals. For other vectors, each column is shuffled.
    """

    replicates: int = param(10, "How many random data sets to cluster.", ge=2)
    seed: int = param(0, "Seeds the random data.", ge=0)

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        cuts, random = self.cuts(tree), np.random.default_rng(self.seed)
        matrices = {label: dense(space.matrix) for label, space in evidence.spaces.items()}
        references = []
        for _ in range(self.replicates):
            spaces = {label: Space(NamedMatrix(_scrambled(each, random), None)) for label, each in matrices.items()}
            scrambled = replace(evidence, load_spaces=spaces.copy)
            references.append(criterion(agglomerate(scrambled, tree.linkage), scrambled, cuts))
        gaps = criterion(tree, evidence, cuts) - np.mean(references, axis=0)
        errors = np.std(references, axis=0) * math.sqrt(1 + 1 / self.replicates)
        return next((cuts[k] for k in range(len(cuts) - 1) if gaps[k] >= gaps[k + 1] - errors[k + 1] - 1e-9), cuts[-1])


def _scrambled(matrix: Floats, random: np.random.Generator) -> Floats:
    from scipy.stats import random_table

    matrix = matrix[:, matrix.any(axis=0)]
    halves = 2 * matrix  # the thesis's views weigh in halves
    if min(matrix.shape) < 2 or halves.min() < 0 or (halves % 1).any() or halves.sum() > 2**31:
        return random.permuted(matrix, axis=0)
    counts = (halves if (matrix % 1).any() else matrix).astype(np.int64)
    return np.asarray(random_table.rvs(counts.sum(axis=1), counts.sum(axis=0), random_state=random), dtype=np.float64)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Gap]
