"""Which of a word's usages are clustered: repeated boilerplate once, and of a frequent word a sample."""

import hashlib
import re
from dataclasses import dataclass

import numpy as np

from senseweave.clustering.pipeline import Method, Pipeline
from senseweave.data.dataset import Dataset, Word
from senseweave.senses.sampling import varied_sample
from senseweave.text.usage import Usage

REACH = 8
NUMBER = re.compile(r"\d+")


@dataclass(frozen=True)
class Selected:
    """Positions among a word's usages."""

    word: Word
    original: list[int]
    """For each usage, the one that stands for it."""
    clustered: list[int]
    rest: list[int]
    drawn: frozenset[int]
    """Those of `clustered` that were drawn at random, and so stand for the whole."""
    is_capped: bool = False
    """Whether `max_usages` may have left usages out."""

    @property
    def usages(self) -> list[Usage]:
        return [self.word.usages[position] for position in self.clustered]

    def rows_in(self, period: str) -> list[int]:
        """Which of `usages` belong to a period, and were drawn at random."""
        rows = [row for row, position in enumerate(self.clustered) if position in self.drawn]
        return [row for row in rows if self.word.records[self.clustered[row]].period == period]


def select(word: Word, dataset: Dataset, method: Method) -> Selected:
    everything = list(range(len(word.usages)))
    collapses, samples = treatment(method)
    original = everything
    if collapses and dataset.settings.collapse_repeats:
        # A table's rows were picked on purpose, so it takes more to call them boilerplate.
        original = originals(word, min_copies=2 if dataset.is_corpus else 3)
    distinct = sorted(set(original))
    is_capped = len(everything) == dataset.settings.max_usages
    if not samples or len(distinct) <= dataset.settings.sample:
        return Selected(word, original, distinct, [], frozenset(distinct), is_capped)
    sample, drawn = varied_sample(word.subset(distinct), dataset.settings.sample, dataset.is_corpus)
    clustered = [distinct[position] for position in sample]
    rest = sorted(set(distinct) - set(clustered))
    # Workers get the rest in batches, which are smallest when a document's usages stay together.
    rest.sort(key=lambda position: word.usages[position].analyzed.digest)
    return Selected(word, original, clustered, rest, frozenset(distinct[position] for position in drawn), is_capped)


def treatment(method: Method) -> tuple[bool, bool]:
    """Whether a method's repeats are collapsed, and whether it gets a sample. Only views can assign the rest."""
    pipelines = [method] if isinstance(method, Pipeline) else list(method.candidates.values())
    is_baseline = all(pipeline.clusterer.is_baseline for pipeline in pipelines)
    return not is_baseline, not is_baseline and all(pipeline.views for pipeline in pipelines)


def originals(word: Word, min_copies: int) -> list[int]:
    """For each usage, the position of the one that stands for it, which is usually itself.

    Usages are copies if the eight tokens on each side, within the sentence, differ only in numbers.
    Each period keeps its own.
    """
    keys = np.empty(len(word.usages), "S16")
    for position, usage in enumerate(word.usages):
        span, sentence = usage.span, usage.analyzed.sentences_around(usage.span)
        first, stop = max(sentence.start, span.start - REACH), min(sentence.stop, span.stop + REACH)
        wording = " ".join(form.surface for form in usage.analyzed.forms[first:stop]).lower()
        key = f"{span.start - first} {usage.translation} {NUMBER.sub('0', wording)}" if span else usage.key
        keys[position] = hashlib.blake2b(f"{word.records[position].period} {key}".encode(), digest_size=16).digest()
    _, earliest, group, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return list(np.where(sizes[group] >= min_copies, earliest[group], np.arange(len(keys))).tolist())
