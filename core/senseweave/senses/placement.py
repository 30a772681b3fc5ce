"""Assigning usages to existing clusters, in batches that workers share and the cache keeps."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from senseweave.base.arrays import Arrays
from senseweave.base.feedback import progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.clustering.assign import Placed, Placement, assign
from senseweave.clustering.runner import prepare_views
from senseweave.clustering.vectors import usages_key
from senseweave.models.background import Background

BATCH = 4000
NOTHING = Placed(np.zeros(0, dtype=np.intp), np.zeros(0), np.zeros(0, dtype=bool))


def place_all(jobs: Sequence[Placement], background: Background, workers: Workers) -> list[list[Placed]]:
    """For each job, where its new usages go in each of its clusterings."""
    batches = []
    for number, job in enumerate(jobs):
        for start in range(0, len(job.new), BATCH):
            batch = job._replace(new=job.new[start : start + BATCH])
            batches.append((number, _key(batch, background), batch))
    done = {key: arrays for _, key, _ in batches if (arrays := background.cache.load("placed", key))}
    missing = {key: batch for _, key, batch in batches if key not in done}

    def prepared() -> Iterator[Placement]:
        for batch in missing.values():
            prepare_views(
                [pipeline for pipeline, _ in batch.clusterings], [*batch.known, *batch.new], background, workers
            )
            yield batch

    results = progress(workers.map(partial(assign, background), prepared()), "Assigning", len(missing), "batches")
    for key, placed in zip(missing, results, strict=True):
        done[key] = {name: np.array([getattr(each, name) for each in placed]) for name in Placed._fields}
        background.cache.store("placed", key, done[key])

    parts: list[list[Arrays]] = [[] for _ in jobs]
    for number, key, _ in batches:
        parts[number].append(done[key])
    return [_joined(each, len(job.clusterings)) for each, job in zip(parts, jobs, strict=True)]


def _key(batch: Placement, background: Background) -> str:
    clusterings = [(pipeline.cache_key, labels.tolist()) for pipeline, labels in batch.clusterings]
    return digest(usages_key([*batch.known, *batch.new], background), clusterings)


def _joined(parts: Sequence[Arrays], clusterings: int) -> list[Placed]:
    if not parts:
        return [NOTHING] * clusterings
    columns = [np.concatenate([part[name] for part in parts], axis=1) for name in Placed._fields]
    return [Placed(*each) for each in zip(*columns, strict=True)]
