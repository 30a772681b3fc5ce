"""The second level: every usage's subsense within its group."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.base.parallel import Workers
from senseweave.clustering.assign import Placement
from senseweave.clustering.tree import by_size
from senseweave.models.background import Background
from senseweave.senses.first_look import FirstLook
from senseweave.senses.marks import Mark
from senseweave.senses.placement import place_all
from senseweave.senses.saved import SUBSENSE_LETTERS
from senseweave.senses.selection import Selected


class _Division(NamedTuple):
    sampled: Ints
    labels: Ints
    assigned: Ints


def subsenses(
    selected: Selected, look: FirstLook, labels: Ints, groups: Sequence[Mark], background: Background, workers: Workers
) -> Ints:
    """From 1, largest first. It is 0 in a group that is not divided, and for a usage that would be alone."""
    sample, rest = np.array(selected.clustered), np.array(selected.rest, dtype=np.intp)
    finer, usages = np.array(look.finer), selected.word.usages
    divisions = []
    for number, group in enumerate(groups):
        rows = (labels[sample] == number) & (finer >= 0)
        if group.kind in ("sense", "other-pos") and (np.bincount(finer[rows]) > 1).sum() > 1:
            divisions.append(_Division(sample[rows], by_size(finer[rows]), rest[labels[rest] == number]))
    jobs = [
        Placement(
            [usages[position] for position in each.sampled],
            [(look.clustering.pipeline, each.labels)],
            [usages[position] for position in each.assigned],
        )
        for each in divisions
    ]
    found = np.zeros(len(labels), dtype=np.intp)
    for each, (placed,) in zip(divisions, place_all(jobs, background, workers), strict=True):
        numbers = by_size(np.concatenate([each.labels, placed.labels]))
        # A subsense needs two lines in the sample, so that there is something to show of it.
        shown = np.flatnonzero(np.bincount(numbers[: len(each.labels)]) > 1)[: len(SUBSENSE_LETTERS)]
        renumbered = np.zeros(numbers.max() + 1, dtype=np.intp)
        renumbered[shown] = np.arange(1, len(shown) + 1)
        found[np.concatenate([each.sampled, each.assigned])] = renumbered[numbers]
    return found
