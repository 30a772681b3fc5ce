"""Sorting a word's usages into its known senses, new ones, and what needs no sense. This runs in a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.models.background import Background
from senseweave.senses.describe import Description, describe
from senseweave.senses.driver import Examine, Study
from senseweave.senses.groups import Grouping, with_groups_apart
from senseweave.senses.selection import Selected
from senseweave.studies.novelty.elsewhere import Explanation
from senseweave.studies.novelty.known import Inventory
from senseweave.studies.novelty.linker import KnownSense, Linker, Links
from senseweave.studies.novelty.linking import run_judge, run_linker
from senseweave.text.usage import Usage

# A usage may have any sense that is this likely among the known ones, so that "not seen" errs on the side of silence.
POSSIBLE = 0.03


class Finding(NamedTuple):
    grouping: Grouping
    description: Description
    links: Links | None = None
    """None for a word that has no known sense."""
    probabilities: Floats | None = None
    fitting: Sequence[int] = ()
    """For each known sense, how many usages may have it."""


@dataclass(frozen=True)
class Judging(Study[Finding]):
    linker: Linker
    inventories: Mapping[str, Inventory]
    explained: Mapping[str, Mapping[str, Explanation]]
    """For each word, by the usage's key."""
    is_corpus: bool

    takes_groups = True

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        prepare_linker(self.linker, self.inventories, usages, background)

    def examiner(self, selected: Selected) -> Examine[Finding]:
        name = selected.word.name
        return partial(_judge_word, self.linker, self.inventories[name].senses, self.explained[name], self.is_corpus)


def prepare_linker(
    linker: Linker, inventories: Mapping[str, Inventory], usages: Sequence[Usage], background: Background
) -> None:
    senses = [sense for inventory in inventories.values() for sense in inventory.senses]
    with linker.blamed():
        linker.prepare(usages, senses, background)


def _judge_word(
    linker: Linker,
    senses: Sequence[KnownSense],
    explained: Mapping[str, Explanation],
    is_corpus: bool,
    runner: WordRunner,
    clustering: Clustering,
) -> Finding:
    induced = Grouping.of(clustering)
    if linker.needs_senses and not senses:
        return Finding(induced, describe(runner, induced))
    evidence = runner.evidence(induced.pipeline)
    judgement = run_judge(linker, evidence, senses)
    clusters = induced.labels if judgement is None else judgement.labels
    reasons = {row: explained[usage.key] for row, usage in enumerate(runner.usages) if usage.key in explained}

    # The rows of a table were picked as usages of this word, so they stay unless they would count as a new sense.
    apart = {row: each.mark for row, each in reasons.items() if is_corpus and _is_sure(each, row, induced)}
    labels, groups = with_groups_apart(clusters, apart)
    links = run_linker(linker, labels, evidence, senses)
    if more := [row for row in _explained_away(labels, links, reasons) if row not in apart]:
        labels, groups = with_groups_apart(clusters, apart | {row: reasons[row].mark for row in more})
        links = run_linker(linker, labels, evidence, senses)

    grouping = Grouping(induced.pipeline, labels, None, None, 0, {}, groups=groups, subsenses=[0] * len(labels))
    probabilities = None if judgement is None else judgement.probabilities
    fitting = _fitting(linker, evidence, senses, probabilities, links.nearest[labels])
    return Finding(grouping, describe(runner, grouping), links, probabilities, fitting)


def _is_sure(explanation: Explanation, row: int, induced: Grouping) -> bool:
    """A listed phrase that the corpus itself shows to have a meaning of its own is no coincidence."""
    return explanation.is_sure or explanation.mark.kind == induced.groups[induced.labels[row]].kind == "phrase"


def _explained_away(labels: Ints, links: Links, reasons: Mapping[int, Explanation]) -> list[int]:
    """The explained rows of those new clusters that consist mostly of such rows."""
    has_reason = np.isin(np.arange(len(labels)), list(reasons))
    is_mostly_explained = 2 * np.bincount(labels, weights=has_reason) > np.bincount(labels)
    return list(np.flatnonzero(has_reason & (links.is_new & is_mostly_explained)[labels]).tolist())


def _fitting(
    linker: Linker, evidence: Evidence, senses: Sequence[KnownSense], probabilities: Floats | None, linked: Ints
) -> list[int]:
    if not senses:
        return []
    rows = np.arange(evidence.size)
    if probabilities is None:
        # A sense may lose every cluster and still be the nearest to some usage.
        may_fit = np.eye(len(senses), dtype=bool)[run_linker(linker, rows, evidence, senses).nearest]
    else:
        known = probabilities[:, :-1]
        may_fit = known > POSSIBLE * known.sum(axis=1, keepdims=True)
    may_fit[rows, linked] = True
    return list(may_fit.sum(axis=0).tolist())
