from collections.abc import Iterator

import numpy as np

from senseweave import Component, Evidence, Refiner, hookimpl, param, reciprocal
from senseweave.toolkit import Floats, Ints, SpecError, unknown


class MergeIndistinct(Refiner):
    """Merge clusters that are hardly further apart than their own usages are. This is what can answer "one".

    The separation of two clusters is 1 - between / sqrt(within * within), on mean cosines of distinct
    usages. That is the distance between their true centres, whatever their sizes, so one threshold suits all words.
    """

    threshold: float = param(0.1, "Clusters with less separation are merged, the closest first.", ge=0)
    one_below: float = param(
        0.0, "If no merge on the way to one cluster has this separation, there is one sense.", ge=0
    )
    caution: float = param(
        2.0, "Both thresholds rise by this over the number of usages, since few usages part by chance.", ge=0
    )
    views: list[str] = param([], "The labels of the views to judge by. By default, all.")

    def refine(self, labels: Ints, evidence: Evidence) -> Ints:
        for label in set(self.views) - evidence.spaces.keys():
            raise SpecError(f"in refiner '{self.name}', {unknown('view label', label, evidence.spaces)}")
        if labels.max() == 0:
            return labels
        cosines = (
            np.mean([evidence.spaces[label].cosines() for label in self.views], axis=0)
            if self.views
            else evidence.cosines
        )
        margin = self.caution / len(labels)
        steps = list(_merges(cosines, labels))
        is_one = max(separation for separation, _ in steps) <= self.one_below + margin
        kept = (each for separation, each in steps if separation > self.threshold + margin and not is_one)
        return next(kept, np.zeros_like(labels))


def _merges(cosines: Floats, labels: Ints) -> Iterator[tuple[float, Ints]]:
    """The least separation among the clusters, and their labels, before each merge."""
    members = np.eye(labels.max() + 1)[labels]
    sums, sizes = members.T @ cosines @ members - np.diag(cosines.diagonal() @ members), members.sum(axis=0)
    typical = sums.sum() / (len(labels) * (len(labels) - 1))
    while len(sizes) > 1:
        within = np.where(sizes > 1, sums.diagonal() * reciprocal(sizes * (sizes - 1)), typical).clip(1e-6)
        separation = (1 - sums / np.outer(sizes, sizes) / np.sqrt(np.outer(within, within))).round(9)
        np.fill_diagonal(separation, np.inf)
        first, second = divmod(int(separation.argmin()), len(sizes))
        yield float(separation[first, second]), labels
        renumbered = np.unique(
            np.where(np.arange(len(sizes)) == second, first, np.arange(len(sizes))), return_inverse=True
        )[1]
        joining = np.eye(len(sizes) - 1)[renumbered]
        labels, sums, sizes = renumbered[labels], joining.T @ sums @ joining, sizes @ joining


@hookimpl
def register_components() -> list[type[Component]]:
    return [MergeIndistinct]
