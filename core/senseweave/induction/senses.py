"""From a data set to senses: repeats collapsed, a sample clustered, and the rest assigned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from senseweave.arrays import Ints
from senseweave.clustering.assign import CHUNK, Placed, assign
from senseweave.clustering.pipeline import Method, Pipeline
from senseweave.clustering.runner import prepare_views
from senseweave.data.dataset import Dataset, Word
from senseweave.feedback import log, progress
from senseweave.induction.describe import Description, describe_word
from senseweave.induction.repeats import originals
from senseweave.induction.saved import SavedUsage, WordSenses
from senseweave.models.background import Background
from senseweave.parallel import Workers
from senseweave.text.usage import Usage

SAVED_CONTEXT = 50  # tokens on each side, which is as far as any built-in view looks


@dataclass(frozen=True)
class Selected:
    """Positions among a word's usages."""

    word: Word
    original: list[int]
    """For each usage, the one that stands for it."""
    clustered: list[int]
    rest: list[int]

    @property
    def usages(self) -> list[Usage]:
        return [self.word.usages[position] for position in self.clustered]

    def rows_in(self, period: str) -> list[int]:
        """Which of `usages` belong to a period."""
        return [row for row, position in enumerate(self.clustered) if self.word.records[position].period == period]


@dataclass(frozen=True)
class Induced:
    selected: Selected
    description: Description
    labels: Ints
    """For every usage of the word."""


@dataclass(frozen=True)
class Placement:
    pipeline: Pipeline
    known: Sequence[Usage]
    labels: Ints
    new: Sequence[Usage]


def select(dataset: Dataset, sample: int) -> list[Selected]:
    chosen = []
    for word in dataset.words:
        # A table's rows were picked on purpose, so it takes more to call them boilerplate.
        original = originals(word, 2 if dataset.is_corpus else 3)
        distinct = sorted(set(original))
        clustered = [distinct[position] for position in word.subset(distinct).sample(sample, 0)]
        # Workers get the rest in batches, which are smallest when a document's usages stay together.
        rest = sorted(
            sorted(set(distinct) - set(clustered)), key=lambda position: word.usages[position].analyzed.digest
        )
        chosen.append(Selected(word, original, clustered, rest))
        if chosen[-1].rest:
            log.info(
                "%s: clustering a sample of %s usages, and assigning the other %s (--max-usages would skip them).",
                word.name,
                f"{sample:,}",
                f"{len(chosen[-1].rest):,}",
            )
    return chosen


def find_senses(dataset: Dataset, method: Method, sample: int, workers: Workers) -> list[Induced]:
    chosen, background = select(dataset, sample), dataset.background
    prepare_views([method], [usage for each in chosen for usage in each.usages], background)
    described = workers.map(partial(describe_word, method, background), (each.usages for each in chosen))
    return with_the_rest(chosen, list(progress(described, "Clustering", len(chosen), "words")), background, workers)


def with_the_rest(
    chosen: Sequence[Selected], described: Sequence[Description], background: Background, workers: Workers
) -> list[Induced]:
    pairs = list(zip(chosen, described, strict=True))
    # A word with one sense leaves nothing to decide.
    jobs = [
        Placement(d.pipeline, s.usages, d.labels, [s.word.usages[p] for p in s.rest if d.labels.max()])
        for s, d in pairs
    ]
    induced = []
    for (selected, description), placed in zip(pairs, place_all(jobs, background, workers), strict=True):
        labels = np.zeros(len(selected.original), dtype=np.intp)
        labels[selected.clustered], labels[selected.rest[: len(placed.labels)]] = description.labels, placed.labels
        induced.append(Induced(selected, description, labels[selected.original]))
    return induced


def place_all(jobs: Sequence[Placement], background: Background, workers: Workers) -> list[Placed]:
    chunks = [(number, start) for number, job in enumerate(jobs) for start in range(0, len(job.new), CHUNK)]

    def tasks() -> Iterator[Placement]:
        for number, start in chunks:
            job = jobs[number]
            task = Placement(job.pipeline, job.known, job.labels, job.new[start : start + CHUNK])
            prepare_views([task.pipeline], [*task.known, *task.new], background)
            yield task

    nothing = Placed(np.zeros(0, dtype=np.intp), np.zeros(0), np.zeros(0, dtype=bool))
    parts = [[nothing] for _ in jobs]
    results = progress(workers.map(partial(_place, background), tasks()), "Assigning", len(chunks), "batches")
    for (number, _), placed in zip(chunks, results, strict=True):
        parts[number].append(placed)
    return [Placed(*map(np.concatenate, zip(*each, strict=True))) for each in parts]


def _place(background: Background, task: Placement) -> Placed:
    return assign(task.pipeline, task.known, task.labels, task.new, background)


def word_senses(induced: Induced, method: Method) -> WordSenses:
    selected, description, word = induced.selected, induced.description, induced.selected.word
    ids = [word.records[position].id for position in selected.clustered]
    sizes, copies = np.bincount(induced.labels[selected.clustered + selected.rest]), Counter(selected.original)
    senses = [
        sense.model_copy(
            update={
                "size": int(size),
                "share": round(float(size / sizes.sum()), 6),
                "typical": [ids[usage] for usage in typical],
                "borderline": [ids[usage] for usage in borderline],
            }
        )
        for sense, size, typical, borderline in zip(
            description.senses, sizes, description.typical, description.borderline, strict=True
        )
    ]
    return WordSenses(
        word=word.name,
        lookup=word.lookup,
        pos=word.pos,
        occurrences=len(word.usages),
        senses=senses,
        usages=[
            _saved_usage(word, position, row, description, copies[position])
            for row, position in enumerate(selected.clustered)
        ],
        branches=description.branches,
        method=None if isinstance(method, Pipeline) else description.pipeline.as_spec(),
    )


def _saved_usage(word: Word, position: int, row: int, description: Description, copies: int) -> SavedUsage:
    record, usage = word.records[position], word.usages[position]
    first, last = usage.sentence_span
    low, high = usage.reach(SAVED_CONTEXT)
    return SavedUsage(
        id=record.id,
        sense=int(description.labels[row]) + 1,
        text=usage.text[first:last],
        start=usage.start - first,
        end=usage.end - first,
        before=usage.text[low:first],
        after=usage.text[last:high],
        translation=usage.translation,
        source=record.place,
        title=record.extra.get("title") or ("" if record.document in record.place else record.document),
        date=record.extra.get("date", ""),
        period=record.period,
        gold=record.sense,
        copies=copies,
        typicality=round(float(description.typicality[row]), 4),
        x=description.positions[row, 0],
        y=description.positions[row, 1],
        leaf=int(description.leaves[row]),
    )
