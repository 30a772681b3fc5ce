"""Coordinates for a word's lines, in which nearness is the similarity that its pipeline gives (Nyström's method)."""

from collections.abc import Sequence

import numpy as np

from senseweave.base.arrays import Floats, Ints, unit_rows
from senseweave.base.feedback import progress
from senseweave.clustering.pipeline import Pipeline
from senseweave.clustering.runner import WordRunner, prepare_views
from senseweave.clustering.space import Space
from senseweave.clustering.vectors import build_vectors
from senseweave.models.background import Background
from senseweave.text.usage import Usage

LANDMARKS, BATCH = 1000, 2000
AXES = 96
# Above 1, the main axes count for more than they do in the similarities.
EMPHASIS = 1.2


class Coordinates:
    """Lines are placed in fixed batches, when they are first asked for, by their likeness to some landmarks."""

    def __init__(self, pipeline: Pipeline, usages: Sequence[Usage], background: Background, first: Ints) -> None:
        """The lines in `first` are needed soonest, and give the landmarks."""
        self._pipeline, self._usages, self._background = pipeline, usages, background
        early = set(first.tolist())
        order = np.array(sorted(range(len(usages)), key=lambda line: (line not in early, usages[line].key)))
        self._landmarks, rest = np.split(order, [min(LANDMARKS, len(early))])
        self._batches = [rest[start : start + BATCH] for start in range(0, len(rest), BATCH)]
        among = self._scores(rest[:0])
        self._column_means = among.mean(axis=0)
        centred = self._centred(among)
        strengths, axes = np.linalg.eigh((centred + centred.T) / 2)
        kept = np.flatnonzero(strengths > max(strengths[-1] * 1e-6, 1e-9))[-AXES:]
        self._projection = axes[:, kept] * strengths[kept] ** (EMPHASIS / 2 - 1)
        self._points = np.zeros((len(usages), len(kept)))
        self._is_placed = np.zeros(len(usages), dtype=bool)
        self._place(self._landmarks, among)

    def of(self, lines: Ints) -> Floats:
        """Unit vectors."""
        unplaced = lines[~self._is_placed[lines]]
        needed = [batch for batch in self._batches if len(unplaced) and np.isin(batch, unplaced).any()]
        for batch in progress(needed, "Comparing", len(needed), "batches"):
            self._place(batch, self._scores(batch)[len(self._landmarks) :])
        return self._points[lines]

    def _place(self, lines: Ints, scores: Floats) -> None:
        self._points[lines], self._is_placed[lines] = unit_rows(self._centred(scores) @ self._projection), True

    def _centred(self, scores: Floats) -> Floats:
        shifted = scores - self._column_means
        return np.asarray(shifted - shifted.mean(axis=1, keepdims=True))

    def _scores(self, batch: Ints) -> Floats:
        """Of the landmarks and then the batch, against the landmarks, in standard deviations of the latter's pairs."""
        size = len(self._landmarks)
        usages = [self._usages[line] for line in (*self._landmarks, *batch)]
        if size < 2:
            return np.zeros((len(usages), size))
        prepare_views([self._pipeline], usages, self._background)
        runner = WordRunner(usages, self._background, lambda view: Space(build_vectors(view, usages, self._background)))
        scores = np.array(runner.evidence(self._pipeline).fusion.between(slice(None), slice(size)), dtype=float)
        scores = np.maximum(scores, scores[np.isfinite(scores)].min(initial=0))
        pairs = scores[:size][~np.eye(size, dtype=bool)]
        # A line's likeness to itself would dwarf the others, so its nearest neighbour's stands in.
        np.fill_diagonal(scores[:size], -np.inf)
        np.fill_diagonal(scores[:size], scores[:size].max(axis=1))
        return np.asarray((scores - pairs.mean()) / max(pairs.std(), 1e-9))
