"""Drawing batches: a few words, a few usages of each, and whatever else is tagged in those texts."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from senseweave.models.encoders.pieces import frame, overlapping, window_start
from senseweave.studies.training.material import Line, TaggedWord
from senseweave.studies.training.settings import TrainingSettings

# Past this many usages, a sense has little more to teach.
ENOUGH_USAGES = 25
# Corpora differ in how much of an inflection the target covers, so some marks are cut short.
SHORTENED_SHARE = 0.3


class Mark(NamedTuple):
    """A tagged word in one of a batch's texts."""

    text: int
    pieces: range
    word: TaggedWord
    sense: str
    weight: float
    """Lower for a sense that is seen often."""
    is_drawn: bool
    """Whether the text was drawn for this word, rather than happening to hold it."""


@dataclass
class Batch:
    texts: list[list[int]] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)


class Sampler:
    """Favours words with many senses, and within a word the senses that do not dominate."""

    def __init__(self, words: Sequence[TaggedWord], tokenizer: Any, settings: TrainingSettings) -> None:
        self.words, self.tokenizer, self.settings = words, tokenizer, settings
        self.opening, self.closing = frame(tokenizer("").input_ids)
        self.counts = [Counter(line.sense for line in word.lines + word.examples) for word in words]
        self.tagged_in: dict[str, list[tuple[int, Line]]] = defaultdict(list)
        for number, word in enumerate(words):
            for line in word.lines + word.examples:
                self.tagged_in[line.text].append((number, line))
        worth = np.array([_worth(counts) for counts in self.counts])
        self.chances = worth / worth.sum()

    def draw(self, random: np.random.Generator) -> Batch:
        batch = Batch()
        word_count = min(self.settings.words_in_batch, len(self.words))
        for number in random.choice(len(self.words), word_count, replace=False, p=self.chances):
            lines = self.words[number].lines + self.words[number].examples
            chances = np.array([self.counts[number][line.sense] ** -0.6 for line in lines])
            line_count = min(self.settings.usages_of_word, len(lines))
            for position in random.choice(len(lines), line_count, replace=False, p=chances / chances.sum()):
                self._add(batch, number, lines[position], random)
        return batch

    def _add(self, batch: Batch, drawn_word: int, drawn: Line, random: np.random.Generator) -> None:
        encoding = self.tokenizer(drawn.text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        ids, offsets = encoding.input_ids, encoding.offset_mapping
        room = self.settings.passage
        low = window_start(len(ids), overlapping(offsets, drawn.start, drawn.end), room)
        shift = len(self.opening) - low
        for number, line in self.tagged_in[drawn.text]:
            pieces = overlapping(offsets, line.start, line.end)
            if not pieces or pieces.start < low or pieces.stop > low + room:
                continue
            if len(pieces) > 2 and random.random() < SHORTENED_SHARE:
                pieces = pieces[: random.integers(2, len(pieces))]
            shifted = range(pieces.start + shift, pieces.stop + shift)
            weight = min(1.0, math.sqrt(4 / self.counts[number][line.sense]))
            is_drawn = number == drawn_word and line == drawn
            batch.marks.append(Mark(len(batch.texts), shifted, self.words[number], line.sense, weight, is_drawn))
        batch.texts.append(self.opening + ids[low : low + room] + self.closing)


def _worth(counts: Counter[str]) -> float:
    """How much a word can teach: it needs usages of the same sense, and usages of different ones."""
    sizes = sorted(math.sqrt(min(count, ENOUGH_USAGES)) for count in counts.values())
    minority = sum(sizes[:-1]) + 0.1
    return float(minority**0.75 * min(1.0, counts.total() / 8) ** 2)
