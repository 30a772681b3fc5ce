"""Words judged against their known senses, from the usages to what is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.base.parallel import Workers
from senseweave.clustering.assign import Placement
from senseweave.clustering.pipeline import Method
from senseweave.data.dataset import Dataset
from senseweave.data.lexicon import Lexicon
from senseweave.senses.driver import Clustered, cluster_words
from senseweave.senses.entry import word_senses
from senseweave.senses.saved import DictionaryEntry, Link, WordSenses
from senseweave.senses.screening import screen_all
from senseweave.studies.novelty.elsewhere import Explanation, explanations, own_entries
from senseweave.studies.novelty.judging import Finding, Judging
from senseweave.studies.novelty.known import Inventory
from senseweave.studies.novelty.linker import Linker
from senseweave.studies.novelty.linking import fresh_id


class Judged(NamedTuple):
    word: WordSenses
    labels: Ints
    """For every usage."""
    novelty: Mapping[int, float] = {}
    """By position, for the usages that were judged one by one."""


def judge_words(
    dataset: Dataset,
    inventories: Sequence[Inventory],
    lexicon: Lexicon | None,
    method: Method,
    linker: Linker,
    workers: Workers,
) -> list[Judged]:
    known = {word.name: inventory for word, inventory in zip(dataset.words, inventories, strict=True)}
    explained = {word.name: explanations(word, lexicon) for word in dataset.words}
    study = Judging(linker, known, explained, dataset.is_running_text)
    induced = [each for (each,) in cluster_words(dataset, [method], workers, study)]
    regrouped = _with_all_usages(induced, study, dataset, workers)
    return [
        _judged(each, known[word.name].entries, explained[word.name], method)
        for word, each in zip(dataset.words, regrouped, strict=True)
    ]


def _with_all_usages(
    induced: Sequence[Clustered[Finding]], study: Judging, dataset: Dataset, workers: Workers
) -> list[Clustered[Finding]]:
    """With the linker's groups in place of the pipeline's, also for the usages that the linker did not read."""
    regrouped, waiting, jobs = [], [], []
    for each in induced:
        if each.finding.links is None:
            regrouped.append(each)
            continue
        grouping, usages = each.finding.grouping, each.selected.word.usages
        labels = np.zeros(len(usages), dtype=np.intp)
        labels[each.shown] = grouping.labels
        numbers = {group: number for number, group in enumerate(grouping.groups)}
        explained, shown, unplaced = study.explained[each.selected.word.name], set(each.shown), []
        for position in (position for position in each.selected.rest if position not in shown):
            reason = explained.get(usages[position].key)
            if study.is_corpus and reason and reason.is_sure and reason.mark in numbers:
                labels[position] = numbers[reason.mark]
            else:
                unplaced.append(position)
        if unplaced:
            rows = np.flatnonzero(grouping.is_sense) if grouping.is_sense.any() else np.arange(len(each.shown))
            clustering = grouping.pipeline, grouping.labels[rows]
            known = [usages[each.shown[row]] for row in rows]
            jobs.append(Placement(known, [clustering], [usages[position] for position in unplaced]))
            waiting.append((labels, unplaced))
        regrouped.append(replace(each, clustering=grouping, labels=labels, subsenses=np.zeros_like(labels), marks={}))
    for (labels, unplaced), (placed,) in zip(waiting, screen_all(jobs, dataset.background, workers), strict=True):
        labels[unplaced] = placed.labels
    return [replace(each, labels=each.labels[each.selected.original]) for each in regrouped]


def _judged(
    induced: Clustered[Finding],
    entries: Sequence[DictionaryEntry],
    explained: Mapping[str, Explanation],
    method: Method,
) -> Judged:
    finding = induced.finding
    word = word_senses(induced, finding.description, method)
    if finding.links is None:
        return Judged(word.model_copy(update={"lacks_entry": True}), induced.labels)
    links = _named_links(finding, [entry.id for entry in entries], explained)
    changes: dict[str, Any] = {
        "senses": [sense.model_copy(update={"link": link}) for sense, link in zip(word.senses, links, strict=True)],
        "entries": [
            entry.model_copy(update={"fitting": count}) for entry, count in zip(entries, finding.fitting, strict=True)
        ],
    }
    novelty: dict[int, float] = {}
    if finding.probabilities is not None:
        of_rows = (finding.probabilities[:, -1] * finding.grouping.is_sense).round(4).tolist()
        changes["usages"] = [u.model_copy(update={"novelty": n}) for u, n in zip(word.usages, of_rows, strict=True)]
        of_shown = dict(zip(induced.shown, of_rows, strict=True))
        novelty = {p: of_shown[first] for p, first in enumerate(induced.selected.original) if first in of_shown}
    return Judged(word.model_copy(update=changes), induced.labels, novelty)


def _named_links(finding: Finding, ids: Sequence[str], explained: Mapping[str, Explanation]) -> list[Link]:
    assert finding.links is not None
    listed, named = own_entries(explained), []
    for label, (position, novelty, is_new) in enumerate(zip(*finding.links, strict=True)):
        group = finding.grouping.groups[label]
        if group.kind != "sense":
            named.append(Link(entry=f"{group.kind}-{label + 1}", is_new=False, novelty=0, own_entry=listed.get(group)))
            continue
        nearest, confidence = ids[position] if ids else "", None
        if finding.probabilities is not None:
            confidence = round(float(finding.probabilities[finding.grouping.labels == label, position].mean()), 4)
        entry = fresh_id(label + 1, ids) if is_new else nearest or str(label + 1)
        novelty = round(float(novelty), 6)
        named.append(Link(entry=entry, is_new=bool(is_new), novelty=novelty, nearest=nearest, confidence=confidence))
    return named
