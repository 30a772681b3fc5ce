"""The second level: every usage's subsense within its group."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.base.parallel import Workers
from senseweave.clustering.assign import Placement
from senseweave.clustering.tree import by_size
from senseweave.models.background import Background
from senseweave.senses.draft import Draft
from senseweave.senses.marks import Mark
from senseweave.senses.saved import SUBSENSE_LETTERS
from senseweave.senses.screening import guess, screen_all

MOST_TO_LEARN_FROM = 10_000


class _Division(NamedTuple):
    sampled: Ints
    labels: Ints
    assigned: Ints
    guessed: Ints


def subsenses(draft: Draft, labels: Ints, groups: Sequence[Mark], background: Background, workers: Workers) -> Ints:
    """From 1, largest first. It is 0 in a group that is not divided, and for a usage that would be alone."""
    sample, rest = np.array(draft.selected.clustered), np.array(draft.selected.rest, dtype=np.intp)
    finer, pipeline = np.array(draft.look.finer), draft.look.clustering.pipeline
    divisions = []
    for number, group in enumerate(groups):
        rows = (labels[sample] == number) & (finer >= 0)
        if group.kind in ("sense", "other-pos") and (np.bincount(finer[rows]) > 1).sum() > 1:
            own = rest[labels[rest] == number]
            is_guessed = draft.is_guessed[own]
            divisions.append(_Division(sample[rows], by_size(finer[rows]), own[~is_guessed], own[is_guessed]))
    jobs = [
        Placement(draft.usages(each.sampled), [(pipeline, each.labels)], draft.usages(each.assigned))
        for each in divisions
    ]
    found = np.zeros(len(labels), dtype=np.intp)
    for each, job, (placed,) in zip(divisions, jobs, screen_all(jobs, background, workers), strict=True):
        known = np.concatenate([each.labels, placed.labels])
        taught = slice(MOST_TO_LEARN_FROM)
        lesson = Placement([*job.known, *job.new][taught], [(pipeline, known[taught])], draft.usages(each.guessed))
        numbers = by_size(np.concatenate([known, guess(lesson, background)]))
        # A subsense needs two lines in the sample, so that there is something to show of it.
        shown = np.flatnonzero(np.bincount(numbers[: len(each.labels)]) > 1)[: len(SUBSENSE_LETTERS)]
        renumbered = np.zeros(numbers.max() + 1, dtype=np.intp)
        renumbered[shown] = np.arange(1, len(shown) + 1)
        found[np.concatenate([each.sampled, each.assigned, each.guessed])] = renumbered[numbers]
    return found
