"""Which recurring combinations are phrases with a meaning of their own, and which are mere collocations.

In a collocation the word means what it also means elsewhere: other lines are as like `river bank` as its own lines are
like each other. No other line is like `soup kitchen`.
"""

from collections.abc import Sequence

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.clustering.pipeline import Pipeline
from senseweave.clustering.runner import WordRunner
from senseweave.senses.phrases import Shape

NEIGHBOURS = 5
SMALLEST_HALF = 3
# A cluster in which so many lines have a particle is no sense of the bare verb.
LEAST_PHRASAL = 0.6
LEAST_ISOLATION: dict[Shape, float] = {"particle": 0.15, "frozen": 0.5, "argument": 1.0, "other": 0.5}
# Views that count words find any lines alike that share one, so they must find these more so.
LEAST_ISOLATION_BY_WORDING: dict[Shape, float] = {"particle": 0.6, "frozen": 1.5, "argument": 2.5, "other": 1.5}
# A verb's sense is known by its nouns, so a few lines that share one are a rare sense.
FEWEST_ROWS: dict[Shape, int] = {"particle": 2, "frozen": 2, "argument": 8, "other": 2}


def find_units(runner: WordRunner, pipeline: Pipeline, candidates: Sequence[tuple[list[int], Shape]]) -> list[int]:
    """The positions of the phrases among candidates, which are given by their rows."""
    if not (candidates and pipeline.views):
        return []
    # A pretrained model reads meaning. Beside it, views that count words would only blur the test.
    encoders = [view for view in pipeline.views.values() if view.models(runner.background.language)]
    labels, reads_wording = runner.cluster(pipeline).labels, not encoders
    similarity = runner.space(encoders[0]).cosines() if encoders else runner.evidence(pipeline).similarity
    least = LEAST_ISOLATION_BY_WORDING if reads_wording else LEAST_ISOLATION
    deviation = max(float(similarity[np.triu_indices(len(labels), 1)].std()), 1e-9) if len(labels) > 1 else 1.0
    is_free = np.isin(np.arange(len(labels)), [row for rows, _ in candidates for row in rows], invert=True)
    phrasal_rows = [row for rows, shape in candidates if shape == "particle" for row in rows]
    is_phrasal = np.isin(np.arange(len(labels)), phrasal_rows)
    plainest = np.bincount(labels[is_free], minlength=1).argmax()

    def is_unit(rows: Ints, shape: Shape) -> bool:
        if not FEWEST_ROWS[shape] <= len(rows) < len(labels):
            return False
        may_be_literal = shape == "other" and not reads_wording
        if round(_isolation(rows, similarity, may_be_literal) / deviation, 6) >= least[shape]:
            return True
        # Idioms and phrasal verbs have variants that are very like them, so the clusters are asked too.
        if shape == "frozen":
            return bool((labels[rows] == plainest).mean() < 0.5)
        held = np.bincount(labels[rows])
        is_together = 2 * held.max() > len(rows)
        return shape == "particle" and bool(is_together and is_phrasal[labels == held.argmax()].mean() >= LEAST_PHRASAL)

    return [number for number, (rows, shape) in enumerate(candidates) if is_unit(np.array(rows, np.intp), shape)]


def _isolation(rows: Ints, similarity: Floats, may_be_literal: bool) -> float:
    """How much more alike these lines are than they are like the nearest others.

    A phrase may also be meant literally, as `kitchen sink` is. So its least ordinary half is judged too.
    """
    to_others = similarity[np.ix_(rows, np.setdiff1d(np.arange(len(similarity)), rows))]
    parts = [np.arange(len(rows))]
    if may_be_literal and len(rows) >= 2 * SMALLEST_HALF:
        parts.append(np.argsort(to_others.mean(axis=1).round(7), kind="stable")[: len(rows) // 2])
    gaps = []
    for part in parts:
        inside = similarity[np.ix_(rows[part], rows[part])][np.triu_indices(len(part), 1)].mean()
        nearest = np.sort(to_others[part].mean(axis=0))[-max(NEIGHBOURS, len(part) // 4) :].mean()
        gaps.append(float(inside - nearest))
    return max(gaps)
