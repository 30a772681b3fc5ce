"""How well each sense survives clustering again on part of the usages (Hennig 2007)."""

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.clustering.pipeline import Pipeline
from senseweave.clustering.runner import WordRunner

ROUNDS = 8
SHARE = 0.8
LARGEST_RESAMPLE = 400


def stability(runner: WordRunner, pipeline: Pipeline, labels: Ints) -> list[float | None]:
    """For each sense, the mean Jaccard index with its best match in each round."""
    if len(labels) < 5:
        return [None] * (labels.max() + 1)
    random = np.random.default_rng(0)
    matches: list[list[float]] = [[] for _ in range(labels.max() + 1)]
    for _ in range(ROUNDS):
        kept = np.sort(random.permutation(len(labels))[: min(int(SHARE * len(labels)), LARGEST_RESAMPLE)])
        again = runner.part(kept).cluster(pipeline).labels
        shared = np.zeros((len(matches), again.max() + 1))
        np.add.at(shared, (labels[kept], again), 1)
        jaccard = shared / (shared.sum(axis=0) + shared.sum(axis=1, keepdims=True) - shared)
        for sense in np.unique(labels[kept]):
            matches[sense].append(jaccard[sense].max())
    return [round(float(np.mean(each)), 2) if each else None for each in matches]
