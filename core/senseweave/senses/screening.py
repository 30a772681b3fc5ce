"""Placing a frequent word's usages without running the encoder on each.

Where a view has rough vectors, a quick model learns the senses from the sample. The method itself reads the usages of
which that model is unsure, those that are unlike the sample, and those that may be of a rare sense or of none. The
model learns from these too, for as long as it often errs on them, and then labels the rest.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from senseweave.base.arrays import Arrays, Floats, Ints
from senseweave.base.feedback import progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.clustering.assign import Placement
from senseweave.clustering.pipeline import Pipeline
from senseweave.clustering.vectors import as_matrix, usages_key
from senseweave.models.background import Background
from senseweave.senses.guessing import Guesser
from senseweave.senses.placement import place_all
from senseweave.text.usage import Usage

# Of each portion, at least so many usages are read. Up to twice as many are all read, since guessing saves little.
READ, PORTION = 1500, 20_000
FEWEST_ROUNDS = 3
# Reading goes on while more than this share of a round would have been guessed wrongly.
MOST_WRONG = 0.25


class Screened(NamedTuple):
    labels: Ints
    fits: NDArray[Any]
    is_guessed: NDArray[np.bool_]


def screen_all(jobs: Sequence[Placement], background: Background, workers: Workers) -> list[list[Screened]]:
    """As `place_all`, but of many usages most are guessed."""

    def is_screened(job: Placement, pipeline: Pipeline) -> bool:
        return len(job.new) > 2 * READ and _rough_vectors(pipeline, job.known[:1], background) is not None

    screened = [[is_screened(job, pipeline) for pipeline, _ in job.clusterings] for job in jobs]
    in_full = []
    for job, own in zip(jobs, screened, strict=True):
        clusterings = [each for each, is_left_out in zip(job.clusterings, own, strict=True) if not is_left_out]
        in_full.append(Placement(job.known, clusterings, job.new if clusterings else []))
    found = []
    for job, own, placed in zip(jobs, screened, place_all(in_full, background, workers), strict=True):
        read = (Screened(each.labels, each.fits, np.zeros(len(job.new), dtype=bool)) for each in placed)
        alone = (job._replace(clusterings=[each]) for each in job.clusterings)
        found.append([_screen(a, background, workers) if b else next(read) for a, b in zip(alone, own, strict=True)])
    return found


def guess(job: Placement, background: Background) -> Ints:
    """Labels for the job's one clustering, with no usage read."""
    size = len(job.known)
    labels = [_guesser(part, background).labels(size + np.arange(len(part.new))) for part in _portions(job)]
    return np.concatenate([np.zeros(0, dtype=np.intp), *labels])


def _screen(job: Placement, background: Background, workers: Workers) -> Screened:
    ((pipeline, labels),) = job.clusterings
    parts = []
    for portion in progress(_portions(job), "Screening", unit="portions"):
        usages = usages_key([*portion.known, *portion.new], background)
        key = digest("screened", usages, pipeline.cache_key, labels.tolist(), READ, MOST_WRONG)
        if (arrays := background.cache.load("placed", key)) is None:
            background.cache.store("placed", key, arrays := _screen_portion(portion, background, workers))
        parts.append(arrays)
    return Screened(*(np.concatenate([part[name] for part in parts]) for name in Screened._fields))


def _screen_portion(job: Placement, background: Background, workers: Workers) -> Arrays:
    ((_, known_labels),), size, total = job.clusterings, len(job.known), len(job.known) + len(job.new)
    guesser, stray = _guesser(job, background), known_labels.max() + 1
    strangeness = guesser.strangeness()
    labels, fits, is_open = np.zeros(total, dtype=np.intp), np.ones(total, dtype=bool), np.arange(total) >= size
    rounds, wrong = 0, 1.0
    while is_open.any() and (rounds < FEWEST_ROUNDS or wrong > MOST_WRONG):
        rows = guesser.worth_reading(is_open, READ // FEWEST_ROUNDS, strangeness)
        ((placed,),) = place_all([job._replace(new=[job.new[row - size] for row in rows])], background, workers)
        rounds, wrong = rounds + 1, np.mean(guesser.labels(rows) != placed.labels)
        labels[rows], fits[rows], is_open[rows] = placed.labels, placed.fits, False
        guesser.learn(rows, np.where(placed.fits, placed.labels, stray))
    labels[is_open] = guesser.labels(np.flatnonzero(is_open))
    return Screened(labels[size:], fits[size:], is_open[size:])._asdict()


def _portions(job: Placement) -> list[Placement]:
    count = math.ceil(len(job.new) / PORTION)
    ends = [len(job.new) * number // count for number in range(1, count + 1)]
    return [job._replace(new=job.new[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def _guesser(job: Placement, background: Background) -> Guesser:
    """Its rows are the known usages, which it has learned, and then the new ones."""
    ((pipeline, labels),) = job.clusterings
    vectors = _rough_vectors(pipeline, [*job.known, *job.new], background)
    if vectors is None:
        raise next(iter(pipeline.views.values())).fault("gave rough vectors for some usages, and None for others.")
    guesser = Guesser(vectors, labels.max() + 2)
    guesser.learn(np.arange(len(labels)), labels)
    return guesser


def _rough_vectors(pipeline: Pipeline, usages: Sequence[Usage], background: Background) -> Floats | None:
    """Those of the first view that has any."""
    for view in pipeline.views.values():
        with view.blamed():
            given = view.rough_vectors(usages, background)
        if given is None:
            continue
        try:
            vectors = as_matrix(np.asarray(given))
        except ValueError as error:
            raise view.fault(f"returned unusable rough vectors: {error}.") from error
        if len(vectors) != len(usages):
            raise view.fault(f"returned {len(vectors)} rough vectors for {len(usages)} usages.")
        return np.asarray(vectors)
    return None
