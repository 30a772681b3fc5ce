"""The one path from a word's usages to its clusters, which every command takes.

Repeats are collapsed, a sample is clustered, and the rest is assigned. Finished words are cached, so a broken run
resumes. What a command wants to know beyond the clusters, it asks through a `Study`.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from senseweave.base.arrays import Arrays, Floats, Ints
from senseweave.base.feedback import log, progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.clustering.assign import Placed, Placement
from senseweave.clustering.packing import pack_clusterings, unpack_clusterings
from senseweave.clustering.pipeline import Method
from senseweave.clustering.runner import Clustering, WordRunner, prepare_views, warn_of_flat_views
from senseweave.clustering.vectors import usages_key
from senseweave.data.dataset import Dataset
from senseweave.models.background import Background
from senseweave.senses.placement import place_all
from senseweave.senses.selection import Selected, select, treatment
from senseweave.text.usage import Usage

F = TypeVar("F")
Examine = Callable[[WordRunner, Clustering], F]


class Study(Generic[F]):
    """Something to find out about each word while its vectors and its tree are at hand."""

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        """See all the usages that are to be clustered, in the main process."""

    def examiner(self, selected: Selected) -> Examine[F]:
        """The function that a worker calls for this word."""
        raise NotImplementedError


@dataclass(frozen=True)
class Clustered(Generic[F]):
    """What one method made of one word."""

    selected: Selected
    clustering: Clustering
    """Of the usages that were clustered. Its tree is left behind."""
    labels: Ints
    """For every usage of the word."""
    finding: F

    @property
    def memberships(self) -> Floats | None:
        """For every usage, where the method grades them. An assigned usage belongs wholly to its cluster."""
        graded = self.clustering.memberships
        if graded is None:
            return None
        memberships = np.eye(graded.shape[1])[self.labels]
        memberships[self.selected.clustered] = graded
        return memberships[self.selected.original]


class _Task(NamedTuple):
    key: str
    usages: Sequence[Usage]
    examine: Examine[Any] | None


def cluster_words(
    dataset: Dataset, methods: Sequence[Method], workers: Workers, study: Study[F] | None = None
) -> list[list[Clustered[F]]]:
    """For each word, what each method made of it."""
    alike = defaultdict(list)
    for method in methods:
        alike[treatment(method)].append(method)
    by_method = {}
    for group in alike.values():
        found = _cluster_alike(dataset, group, workers, study)
        for number, method in enumerate(group):
            by_method[method.cache_key] = [each[number] for each in found]
    warn_of_flat_views((each.selected.word.name, each.clustering) for found in by_method.values() for each in found)
    return [[by_method[method.cache_key][word] for method in methods] for word in range(len(dataset.words))]


def cluster_usages(method: Method, usages: Sequence[Usage], background: Background) -> Clustering:
    """Cluster all of some usages that are no data set's, in this process."""
    prepare_views([method], usages, background)
    key = _key([method], usages, background, with_trees=True)
    return _clusterings([method], WordRunner(usages, background), key, with_trees=True)[0]


def _cluster_alike(
    dataset: Dataset, methods: Sequence[Method], workers: Workers, study: Study[F] | None
) -> list[list[Clustered[F]]]:
    """These methods all cluster the same usages."""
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
    results = _cluster_samples(chosen, methods, background, workers, study)
    jobs = []
    for selected, (clusterings, _) in zip(chosen, results, strict=True):
        rest = [selected.word.usages[position] for position in selected.rest]
        if not any(clustering.labels.max() for clustering in clusterings):
            rest = []  # one sense leaves nothing to decide
        jobs.append(Placement(selected.usages, [(each.pipeline, each.labels) for each in clusterings], rest))
    found = []
    for selected, (clusterings, findings), placed in zip(
        chosen, results, place_all(jobs, background, workers), strict=True
    ):
        parts = zip(clusterings, placed, findings, strict=True)
        found.append([_whole(selected, *each) for each in parts])
    return found


def _whole(selected: Selected, clustering: Clustering, placed: Placed, finding: F) -> Clustered[F]:
    labels = np.zeros(len(selected.original), dtype=np.intp)
    labels[selected.clustered] = clustering.labels
    if len(placed.labels):
        labels[selected.rest] = placed.labels
    return Clustered(selected, clustering, labels[selected.original], finding)


def _cluster_samples(
    chosen: Sequence[Selected],
    methods: Sequence[Method],
    background: Background,
    workers: Workers,
    study: Study[F] | None,
) -> list[tuple[list[Clustering], list[Any]]]:
    tasks = []
    for selected in chosen:
        key = _key(methods, selected.usages, background, with_trees=study is not None)
        tasks.append(_Task(key, selected.usages, study.examiner(selected) if study else None))
    done: dict[int, tuple[list[Clustering], list[Any]]] = {}
    if study is None:  # then a cached word needs no worker
        for number, task in enumerate(tasks):
            if arrays := background.cache.load("runs", task.key):
                done[number] = unpack_clusterings(arrays, methods), [None] * len(methods)
    missing = [number for number in range(len(tasks)) if number not in done]
    if missing:
        usages = [usage for number in missing for usage in tasks[number].usages]
        prepare_views(methods, usages, background)
        if study:
            study.prepare(usages, background)
        results = workers.map(partial(_cluster_word, methods, background), [tasks[number] for number in missing])
        results = iter(progress(results, "Clustering", len(missing), "words"))
        for number, (arrays, findings) in zip(missing, results, strict=True):
            done[number] = unpack_clusterings(arrays, methods), findings
    return [done[number] for number in range(len(tasks))]


def _cluster_word(methods: Sequence[Method], background: Background, task: _Task) -> tuple[Arrays, list[Any]]:
    """No component goes back: a worker's copy of a notebook's class would replace its methods, and their globals."""
    runner = WordRunner(task.usages, background)
    clusterings = _clusterings(methods, runner, task.key, with_trees=task.examine is not None)
    findings = [task.examine(runner, clustering) if task.examine else None for clustering in clusterings]
    return pack_clusterings(clusterings, with_trees=False), findings


def _clusterings(methods: Sequence[Method], runner: WordRunner, key: str, with_trees: bool) -> list[Clustering]:
    cache = runner.background.cache
    if arrays := cache.load("runs", key):
        return unpack_clusterings(arrays, methods)
    clusterings = [runner.cluster(method) for method in methods]
    cache.store("runs", key, pack_clusterings(clusterings, with_trees))
    return clusterings


def _key(methods: Sequence[Method], usages: Sequence[Usage], background: Background, with_trees: bool) -> str:
    return digest(usages_key(usages, background), [method.cache_key for method in methods], with_trees)
