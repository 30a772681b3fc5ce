"""How well each sense survives clustering again on part of the usages (Hennig 2007)."""

import numpy as np

from senseweave.clustering.runner import WordRunner
from senseweave.senses.groups import Grouping

ROUNDS = 8
SHARE = 0.8
LARGEST_RESAMPLE = 400


def stability(runner: WordRunner, grouping: Grouping) -> list[float | None]:
    """For each sense, the mean Jaccard index with its best match in each round. Other groups have none."""
    labels, rows = grouping.labels, np.flatnonzero(grouping.is_sense)
    if len(rows) < 5:
        return [None] * len(grouping.groups)
    random = np.random.default_rng(0)
    matches: list[list[float]] = [[] for _ in grouping.groups]
    for _ in range(ROUNDS):
        kept = np.sort(random.permutation(rows)[: min(int(SHARE * len(rows)), LARGEST_RESAMPLE)])
        again = runner.part(kept).cluster(grouping.pipeline).labels
        shared = np.zeros((len(matches), again.max() + 1))
        np.add.at(shared, (labels[kept], again), 1)
        jaccard = shared / (shared.sum(axis=0) + shared.sum(axis=1, keepdims=True) - shared)
        for sense in np.unique(labels[kept]):
            matches[sense].append(jaccard[sense].max())
    return [round(float(np.mean(each)), 2) if each else None for each in matches]
