"""Clustering again the assigned usages that fit no sense, so that they can form new ones.

They are clustered beside usages of every known sense. On their own they would be split by any method that cuts
relative to what it is given, whether or not they differ from those senses.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.base.feedback import progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.clustering.pipeline import Pipeline
from senseweave.clustering.runner import WordRunner, prepare_views
from senseweave.clustering.vectors import usages_key
from senseweave.models.background import Background
from senseweave.text.usage import Usage

UNCLEAR = -1
BATCH = 300
CARRIED = 100  # unclear usages that get another chance with the next batch
ANCHORS = 700
FEWEST_ANCHORS = 8
SMALLEST_NEW_SENSE = 3
# A new sense may draw in a few usages from the edge of an old one. Those stay where they are.
MOST_OLD = 0.2


class Misfits(NamedTuple):
    pipeline: Pipeline
    known: Sequence[Usage]
    labels: Ints
    usages: Sequence[Usage]
    nearest: Ints


def settle_all(jobs: Sequence[Misfits], background: Background, workers: Workers) -> list[Ints]:
    """For each job, a label for each misfit: an old one, a new one above those, or UNCLEAR."""
    keys = [_key(job, background) for job in jobs]
    done = {key: arrays["labels"] for key in keys if (arrays := background.cache.load("placed", key))}
    missing = {key: job for key, job in zip(keys, jobs, strict=True) if key not in done}
    for job in missing.values():
        prepare_views([job.pipeline], [*job.known, *job.usages], background)
    results = workers.map(partial(settle, background), missing.values())
    for key, labels in zip(missing, progress(results, "Looking for new senses", len(missing), "words"), strict=True):
        done[key] = labels
        background.cache.store("placed", key, {"labels": labels})
    return [done[key] for key in keys]


def settle(background: Background, job: Misfits) -> Ints:
    # Refiners would absorb a small cluster again, which is what these usages have come from.
    pipeline = replace(job.pipeline, refine=())
    anchors = _anchors(job.known, job.labels)
    labels = np.full(len(job.usages), UNCLEAR)
    for start in range(0, len(labels), BATCH):
        waiting = np.flatnonzero(labels[:start] == UNCLEAR)[-CARRIED:].tolist()
        batch = np.array([*waiting, *range(start, min(start + BATCH, len(labels)))])
        old = np.array([sense for sense, members in enumerate(anchors) for _ in members])
        usages = [*(usage for members in anchors for usage in members), *(job.usages[row] for row in batch)]
        again = WordRunner(usages, background).cluster(pipeline).labels
        for cluster in np.unique(again[len(old) :]):
            rows = batch[again[len(old) :] == cluster]
            met = Counter(old[again[: len(old)] == cluster].tolist())
            held = [sense for sense, count in met.items() if 2 * count > len(anchors[sense])]
            if not held and len(rows) >= SMALLEST_NEW_SENSE and met.total() <= MOST_OLD * (met.total() + len(rows)):
                labels[rows] = len(anchors)
                anchors.append([job.usages[row] for row in rows[:FEWEST_ANCHORS]])
            elif met:
                labels[rows] = np.where(
                    np.isin(job.nearest[rows], list(met)), job.nearest[rows], met.most_common(1)[0][0]
                )
    return labels


def _anchors(known: Sequence[Usage], labels: Ints) -> list[list[Usage]]:
    """Some usages of each sense, in proportion to its size."""
    anchors = []
    for sense, size in enumerate(np.bincount(labels).tolist()):
        count = max(FEWEST_ANCHORS, ANCHORS * size // len(labels))
        anchors.append([known[row] for row in np.flatnonzero(labels == sense)[:count]])
    return anchors


def _key(job: Misfits, background: Background) -> str:
    usages = usages_key([*job.known, *job.usages], background)
    return digest("second look", usages, job.pipeline.cache_key, job.labels.tolist(), job.nearest.tolist())
