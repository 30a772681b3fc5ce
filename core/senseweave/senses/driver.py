"""The one path from a word's usages to its clusters, which every command takes.

Repeats are collapsed, and in a corpus what is no sense is set apart. A sample is clustered and the rest assigned, and
what fits nowhere is clustered again. Each step is cached, so a broken run resumes. What a command wants to know
beyond the clusters, it asks through a `Study`.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from senseweave.base.arrays import Arrays, Floats, Ints
from senseweave.base.feedback import log, progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.clustering.pipeline import Method
from senseweave.clustering.runner import Clustering, WordRunner, prepare_views, warn_of_flat_views
from senseweave.clustering.vectors import usages_key
from senseweave.data.dataset import Dataset
from senseweave.models.background import Background
from senseweave.senses.apart import Apart, Suspects
from senseweave.senses.draft import Draft, place_rest
from senseweave.senses.first_look import FirstLook, look, pack_looks, unpack_looks
from senseweave.senses.marks import Mark
from senseweave.senses.selection import Selected, select, treatment
from senseweave.senses.subsenses import subsenses
from senseweave.text.usage import Usage

F = TypeVar("F")
Examine = Callable[[WordRunner, Clustering], F]


class Study(Generic[F]):
    """Something to find out about each word while its vectors and its tree are at hand."""

    takes_groups: ClassVar[bool] = False
    """Whether it examines a `Grouping`. If not, it gets the method's own clusters of `Selected.usages`, and every
    other usage is assigned to one of those: nothing is set apart, and no new sense is formed."""

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        """See all the usages that are to be examined, in the main process."""

    def examiner(self, selected: Selected) -> Examine[F]:
        """The function that a worker calls for this word."""
        raise NotImplementedError


@dataclass(frozen=True)
class Clustered(Generic[F]):
    """What one method made of one word."""

    selected: Selected
    shown: list[int]
    """The positions of the sample, then of a few more usages of the groups that are thin in it."""
    clustering: Clustering
    """Of the usages in `shown`. Its tree is left behind."""
    labels: Ints
    """For every usage of the word."""
    subsenses: Ints
    """For every usage, from 1, or 0 for none."""
    finding: F
    marks: Mapping[int, Mark] = field(default_factory=dict)
    """By position, for the distinct usages that are names, phrases or of another part of speech."""

    @property
    def memberships(self) -> Floats | None:
        """For every usage, where the method grades them. An assigned usage belongs wholly to its cluster."""
        graded = self.clustering.memberships
        if graded is None:
            return None
        memberships = np.eye(graded.shape[1])[self.labels]
        memberships[self.shown] = graded
        return memberships[self.selected.original]


class _Task(NamedTuple):
    key: str
    usages: Sequence[Usage]
    suspects: Suspects
    in_detail: bool
    """Whether the tree and the finer cut are wanted."""


def cluster_words(
    dataset: Dataset, methods: Sequence[Method], workers: Workers, study: Study[F] | None = None
) -> list[list[Clustered[F]]]:
    """For each word, what each method made of it."""
    alike = defaultdict(list)
    for method in methods:
        alike[treatment(method)].append(method)
    by_method = {}
    for group in alike.values():
        with workers.lent():
            found = _cluster_alike(dataset, group, workers, study)
        for number, method in enumerate(group):
            by_method[method.cache_key] = found[number :: len(group)]
    warn_of_flat_views((each.selected.word.name, each.clustering) for found in by_method.values() for each in found)
    return [[by_method[method.cache_key][word] for method in methods] for word in range(len(dataset.words))]


def cluster_usages(method: Method, usages: Sequence[Usage], background: Background) -> Clustering:
    """Cluster all of some usages that are no data set's, in this process."""
    (looks,) = _first_looks([(usages, Apart().among(()))], [method], background, Workers(jobs=1), in_detail=True)
    return looks[0].clustering


def _cluster_alike(
    dataset: Dataset, methods: Sequence[Method], workers: Workers, study: Study[F] | None
) -> list[Clustered[F]]:
    """Word by word, and method by method. These methods all cluster the same usages."""
    background = dataset.background
    chosen = [select(word, dataset, methods[0]) for word in dataset.words]
    for selected in chosen:
        if selected.rest:
            log.info(
                "%s: clustering a sample of %s usages, and assigning the other %s (--max-usages would skip them).",
                selected.word.name,
                f"{len(selected.clustered):,}",
                f"{len(selected.rest):,}",
            )
    is_baseline = not treatment(methods[0])[0]
    regroups = not is_baseline and (study is None or study.takes_groups)
    sets_apart = regroups and dataset.is_running_text
    marks_usages = sets_apart or (regroups and study is not None)
    aparts = [Apart.find(selected, background, sets_apart) if marks_usages else Apart() for selected in chosen]

    samples = [(each.usages, apart.among(each.clustered)) for each, apart in zip(chosen, aparts, strict=True)]
    looks = _first_looks(samples, methods, background, workers, in_detail=study is not None)
    drafts = [
        [Draft.begin(selected, apart, each, regroups) for each in own]
        for selected, apart, own in zip(chosen, aparts, looks, strict=True)
    ]
    place_rest(drafts, background, workers)
    found = [_finished(draft, study, background, workers) for own in drafts for draft in own]
    findings = _examine(found, study, background, workers) if study else [None] * len(found)
    return [
        replace(each, clustering=replace(each.clustering, tree=None), finding=finding)
        for each, finding in zip(found, findings, strict=True)
    ]


def _finished(draft: Draft, study: Study[F] | None, background: Background, workers: Workers) -> Clustered[Any]:
    selected = draft.selected
    labels, groups, shown = draft.final_groups()
    finer: Ints = np.zeros(len(labels), dtype=np.intp)
    if study and study.takes_groups:
        finer = subsenses(draft, labels, groups, background, workers)
    clustering = draft.clustering_of(shown, labels, groups, finer)
    original = np.array(selected.original)
    return Clustered(selected, shown, clustering, labels[original], finer[original], None, draft.marks)


def _first_looks(
    samples: Sequence[tuple[Sequence[Usage], Suspects]],
    methods: Sequence[Method],
    background: Background,
    workers: Workers,
    in_detail: bool,
) -> list[list[FirstLook]]:
    method_keys = [method.cache_key for method in methods]
    tasks = [
        _Task(digest(usages_key(usages, background), method_keys, suspects, in_detail), usages, suspects, in_detail)
        for usages, suspects in samples
    ]
    done: dict[int, list[FirstLook]] = {}
    for number, task in enumerate(tasks):
        if arrays := background.cache.load("runs", task.key):
            done[number] = unpack_looks(arrays, methods)
    missing = [number for number in range(len(tasks)) if number not in done]
    if missing:
        prepare_views(methods, [usage for number in missing for usage in tasks[number].usages], background)
        work = partial(_cluster_word, methods, background)
        results = workers.map(work, [tasks[number] for number in missing])
        for number, arrays in zip(missing, progress(results, "Clustering", len(missing), "words"), strict=True):
            done[number] = unpack_looks(arrays, methods)
    return [done[number] for number in range(len(tasks))]


def _cluster_word(methods: Sequence[Method], background: Background, task: _Task) -> Arrays:
    """No component goes back: a worker's copy of a notebook's class would replace its methods, and their globals."""
    runner = WordRunner(task.usages, background)
    arrays = pack_looks([look(runner, method, task.suspects, task.in_detail) for method in methods], task.in_detail)
    background.cache.store("runs", task.key, arrays)
    return arrays


def _examine(found: Sequence[Clustered[Any]], study: Study[F], background: Background, workers: Workers) -> list[Any]:
    shown = [[each.selected.word.usages[position] for position in each.shown] for each in found]
    everything = [usage for usages in shown for usage in usages]
    prepare_views([each.clustering.pipeline for each in found], everything, background)
    study.prepare(everything, background)
    tasks = [
        (study.examiner(each.selected), usages, each.clustering) for each, usages in zip(found, shown, strict=True)
    ]
    return list(progress(workers.map(partial(_examine_word, background), tasks), "Describing", len(tasks), "words"))


def _examine_word(background: Background, task: tuple[Examine[F], Sequence[Usage], Clustering]) -> F:
    examine, usages, clustering = task
    return examine(WordRunner(usages, background), clustering)
