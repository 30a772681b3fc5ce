"""One method's labels for one word, on their way from the sample to all the usages."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.base.feedback import log
from senseweave.base.parallel import Workers
from senseweave.clustering.assign import Placement
from senseweave.clustering.runner import Clustering
from senseweave.models.background import Background
from senseweave.senses.apart import Apart
from senseweave.senses.first_look import FirstLook
from senseweave.senses.groups import ABSENT, Grouping, kinds_of_clusters, recruits, regrouped
from senseweave.senses.marks import Mark
from senseweave.senses.screening import screen_all
from senseweave.senses.second_look import Misfits, settle_all
from senseweave.senses.selection import Selected
from senseweave.text.usage import Usage


@dataclass(frozen=True)
class Draft:
    """Positions are those among the word's usages."""

    selected: Selected
    look: FirstLook
    marks: Mapping[int, Mark]
    sets_apart: bool
    regroups: bool
    """Whether there may be other groups than the clusters of the sample."""
    known: Ints
    """The positions that were clustered."""
    labels: Ints
    """For every position. `place_rest` fills in those beyond the sample."""
    is_guessed: Ints
    """For every position, whether it was labelled by its rough vector alone."""

    @classmethod
    def begin(cls, selected: Selected, apart: Apart, look: FirstLook, regroups: bool) -> "Draft":
        known, marks = np.array(selected.clustered)[look.rows], apart.marks(look.units)
        labels = np.full(len(selected.original), ABSENT)
        labels[known] = look.clustering.labels
        # Where every usage of the sample is marked, they have all been clustered after all.
        sets_apart = apart.are_moved and int(known[0]) not in marks
        return cls(selected, look, marks, sets_apart, regroups, known, labels, np.zeros(len(labels), dtype=bool))

    def usages(self, positions: Ints) -> list[Usage]:
        return [self.selected.word.usages[position] for position in positions.tolist()]

    def unplaced(self) -> Ints:
        rest = np.array(self.selected.rest, dtype=np.intp)
        return rest[np.isin(rest, list(self.marks), invert=True)] if self.sets_apart else rest

    def final_groups(self) -> tuple[Ints, list[Mark], list[int]]:
        """Each position's group, what each group is, and the positions to show."""
        sample, rest = self.selected.clustered, self.selected.rest
        if not (self.regroups and (self.sets_apart or rest)):
            return self.labels, kinds_of_clusters(self.labels), sample
        labels, groups = regrouped(self.labels, self.marks if self.sets_apart else {})
        read = [position for position in rest if not self.is_guessed[position]]
        return labels, groups, sample + recruits(labels, sample, read)

    def clustering_of(self, shown: list[int], labels: Ints, groups: list[Mark], subsenses: Ints) -> Clustering:
        """The first look's clustering, with the final groups, and carried over to the usages that are shown."""
        first = self.look.clustering
        if not self.regroups:
            return first
        carried = replace(
            first,
            labels=labels[shown],
            memberships=self._memberships(labels[shown], len(groups)),
            tree=None if first.tree is None else first.tree.moved_to(self.look.rows, len(shown)),
        )
        return Grouping(**vars(carried), groups=groups, subsenses=subsenses[shown].tolist())

    def _memberships(self, labels: Ints, groups: int) -> Floats | None:
        first, rows = self.look.clustering, self.look.rows
        if first.memberships is None:
            return None
        memberships = np.eye(groups)[labels]
        memberships[rows] = 0
        for cluster, row in zip(*np.unique(first.labels, return_index=True), strict=True):
            column = labels[rows[row]]
            memberships[rows, column] = np.maximum(memberships[rows, column], first.memberships[:, cluster])
        return memberships


def place_rest(drafts: Sequence[Sequence[Draft]], background: Background, workers: Workers) -> None:
    """Label the usages beyond each word's sample. `drafts` are those of each word."""
    # Methods that set the same phrases apart are placed together, and share their vectors.
    alike = defaultdict(list)
    for word, own in enumerate(drafts):
        for draft in own:
            if draft.selected.rest:
                alike[word, tuple(draft.look.units) if draft.sets_apart else ()].append(draft)
    jobs = [
        Placement(
            group[0].usages(group[0].known),
            [(draft.look.clustering.pipeline, draft.look.clustering.labels) for draft in group],
            group[0].usages(group[0].unplaced()),
        )
        for group in alike.values()
    ]
    waiting, misfits = [], []
    for group, job, placements in zip(alike.values(), jobs, screen_all(jobs, background, workers), strict=True):
        rest = group[0].unplaced()
        for draft, (pipeline, labels), placed in zip(group, job.clusterings, placements, strict=True):
            draft.labels[rest], draft.is_guessed[rest] = placed.labels, placed.is_guessed
            if placed.is_guessed.any():
                message = "%s: %s of the assigned usages were placed by a quick model of the others."
                log.info(message, draft.selected.word.name, f"{placed.is_guessed.sum():,}")
            positions = np.sort(rest[np.logical_not(placed.fits)])
            if draft.regroups and len(positions):
                waiting.append((draft, positions))
                misfits.append(Misfits(pipeline, job.known, labels, draft.usages(positions), draft.labels[positions]))
    for (draft, positions), labels in zip(waiting, settle_all(misfits, background, workers), strict=True):
        draft.labels[positions] = labels
