"""SenseClusters' rules (Pedersen and Kulkarni 2006), on the criterion c(k) at k clusters."""

import numpy as np

from senseweave import Component, Evidence, Tree, hookimpl, param, reciprocal
from senseweave.toolkit import Floats

from .search import Search, criterion


class Pk1(Search):
    """SenseClusters' PK1: one cluster fewer than the first k whose z-scored criterion passes a threshold."""

    threshold: float = param(-0.7, "In standard deviations.")

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        cuts = self.cuts(tree)
        values = criterion(tree, evidence, cuts)
        return cuts[max(int(np.argmax(values - values.mean() > self.threshold * values.std())) - 1, 0)]


class Pk2(Search):
    """SenseClusters' PK2: the least outlying c(k) / c(k - 1) that is at least 1, or else one cluster."""

    def ratios(self, values: Floats) -> Floats:
        """From the second cut on."""
        return values[1:] * reciprocal(values[:-1])

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        cuts = self.cuts(tree)
        ratios = self.ratios(criterion(tree, evidence, cuts))
        if not len(ratios):
            return cuts[0]
        outlying = (ratios >= 1) & (np.abs(ratios - ratios.mean()) > ratios.std() + 1e-9)
        return cuts[1 + int(np.where(outlying, ratios, np.inf).argmin())] if outlying.any() else cuts[0]


class Pk3(Pk2):
    """SenseClusters' PK3: as PK2, with the ratio 2 c(k) / (c(k - 1) + c(k + 1))."""

    def ratios(self, values: Floats) -> Floats:
        return np.asarray(2 * values[1:-1] * reciprocal(values[:-2] + values[2:]))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Pk1, Pk2, Pk3]
