"""Putting new usages into clusters that were made without them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Floats, Ints, Matrix
from senseweave.base.errors import SpecError
from senseweave.clustering.fusion import Fusion
from senseweave.clustering.pipeline import Pipeline
from senseweave.clustering.space import NamedMatrix, Space, row_blocks
from senseweave.clustering.vectors import build_vectors
from senseweave.models.background import Background
from senseweave.text.usage import Usage

NEIGHBOURS = 5
# A usage fits no cluster if it lies further out than all but this share of the clustered usages.
OUTLYING = 0.02


class Placed(NamedTuple):
    labels: Ints
    confidence: Floats
    fits: Ints
    """False for a usage that fits no cluster, although `labels` still names the nearest."""


class Placement(NamedTuple):
    """Usages to be put into one or more clusterings of the known ones."""

    known: Sequence[Usage]
    clusterings: Sequence[tuple[Pipeline, Ints]]
    new: Sequence[Usage]


def assign(background: Background, job: Placement) -> list[Placed]:
    """Views see known and new usages together, so that both get the same features."""
    usages, size = [*job.known, *job.new], len(job.known)
    matrices: dict[str, Matrix] = {}
    scored_for = ""
    scores: Floats = np.empty(0)
    placed = []
    for pipeline, labels in job.clusterings:
        if not pipeline.views:
            raise SpecError("placing usages in existing senses needs views, and this pipeline has none. Add some.")
        for view in pipeline.views.values():
            if view.cache_key not in matrices:
                matrices[view.cache_key] = build_vectors(view, usages, background).matrix
        if pipeline.evidence_key != scored_for:
            own = {label: matrices[view.cache_key] for label, view in pipeline.views.items()}
            scored_for, scores = pipeline.evidence_key, _scores_against_known(pipeline, own, size, len(usages))
        with pipeline.stop.blamed():
            assessed = pipeline.stop.assess(scores[size:], labels)
        placed.append(place(scores, labels) if assessed is None else Placed(*assessed))
    return placed


def _scores_against_known(pipeline: Pipeline, matrices: Mapping[str, Matrix], known: int, total: int) -> Floats:
    whole = {label: Space(NamedMatrix(matrix, None)) for label, matrix in matrices.items()}
    fusion = Fusion(
        {label: space.first(known) for label, space in whole.items()}, pipeline.normalizer, pipeline.combiner
    )
    everything = [whole[label] for label in fusion.labels]
    blocks = []
    for rows in row_blocks(total):
        blocks.append(fusion.scores(np.stack([space.cosines(rows, slice(known)) for space in everything])))
    return np.concatenate(blocks)


def place(scores: Floats, labels: Ints) -> Placed:
    """`scores` has a column for each known usage, and rows for those and then for the new ones."""
    size = len(labels)
    scores = scores.copy()
    scores[np.arange(size), np.arange(size)] = -np.inf
    closeness = np.column_stack([_nearest(scores[:, labels == cluster]) for cluster in range(labels.max() + 1)])
    own, new = closeness[:size].max(axis=1), closeness[size:].round(7)
    own = np.sort(own[np.isfinite(own)]).round(7)
    best = new.max(axis=1)
    if len(own) < 2:
        return Placed(new.argmax(axis=1), np.full(len(new), 0.5), np.ones(len(new), dtype=bool))
    odds = np.exp((new - best[:, None]) / max(own.std() / 3, 1e-9)).sum(axis=1)
    centrality = (np.searchsorted(own, best, side="right") + 0.5) / (len(own) + 1)
    return Placed(new.argmax(axis=1), np.minimum(1, centrality / 0.1) / odds, best >= np.quantile(own, OUTLYING))


def _nearest(scores: Floats) -> Floats:
    """The mean of each row's best few scores."""
    count = min(NEIGHBOURS, max(1, scores.shape[1] // 2))
    return np.asarray(np.partition(scores, -count, axis=1)[:, -count:].mean(axis=1, dtype=np.float64))
