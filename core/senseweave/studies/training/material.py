"""What is trained on: the tagged usages of each word, and its dictionary's glosses and examples."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from senseweave.base.errors import InputError, first_few
from senseweave.base.feedback import log
from senseweave.base.fingerprint import digest
from senseweave.base.runtime import Runtime
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.data.dictionary import Definition
from senseweave.data.lexicon import Lexicon
from senseweave.data.settings import DataSettings
from senseweave.text.analysis import analyze_text
from senseweave.text.targets import Target, split_pos
from senseweave.text.usage import Usage

LONGEST_TEXT = 500  # characters; of a longer text, only the target's sentence is read
# A word can be scored if it has this many usages, and this many outside its commonest sense.
SCORABLE_USAGES, SCORABLE_MINORITY = 10, 3


class Line(NamedTuple):
    """A usage whose sense is known."""

    text: str
    start: int
    end: int
    sense: str


@dataclass
class TaggedWord:
    name: str
    reading: str
    """Tells homographs apart, whose senses are numbered separately."""
    lines: list[Line] = field(default_factory=list)
    examples: list[Line] = field(default_factory=list)
    """From the dictionary."""
    glosses: dict[str, str] = field(default_factory=dict)
    """For each of the dictionary's senses, tagged or not."""

    @property
    def lemma(self) -> str:
        return split_pos(self.name)[0].lower()

    @property
    def minority(self) -> int:
        """How many usages are outside the commonest sense."""
        return len(self.lines) - max(Counter(line.sense for line in self.lines).values())


class Material(NamedTuple):
    language: str
    training: list[TaggedWord]
    held_out: list[TaggedWord]


def lemmas_of(data: DataSettings, runtime: Runtime) -> set[str]:
    return {split_pos(word.lookup)[0].lower() for word in Collection(data, runtime).dataset(gold_only=True).words}


def load_material(
    data: DataSettings, left_out: Container[str], held_out_words: int, seed: int, runtime: Runtime
) -> Material:
    collection = Collection(data, runtime)
    dataset = collection.dataset(gold_only=True)
    words = [word for word in _tagged_words(dataset) if word.lemma not in left_out]
    if collection.lexicon:
        _add_dictionary(words, collection.lexicon, dataset)
    words = [word for word in words if word.minority or len(word.glosses) > 1]
    if not words:
        raise InputError(
            f"{first_few(data.path)}: no word here has two senses, so there is nothing to learn. "
            "Give a table with the columns 'word', 'text' and 'sense'."
        )
    scorable = [word for word in words if len(word.lines) >= SCORABLE_USAGES and word.minority >= SCORABLE_MINORITY]
    scorable.sort(key=lambda word: digest(seed, word.name, word.reading))
    affordable = max(1, len(scorable) // 5) if len(scorable) > 1 else 0
    held_out = scorable[: min(held_out_words, affordable)]
    unseen = {word.lemma for word in held_out}
    return Material(dataset.language, [word for word in words if word.lemma not in unseen], held_out)


def _tagged_words(dataset: Dataset) -> Iterator[TaggedWord]:
    for word in dataset.words:
        by_reading = defaultdict(list)
        for usage, record in zip(word.usages, word.records, strict=True):
            if record.sense and usage.span:
                by_reading[record.extra.get("reading", "")].append(_line(usage, record.sense))
        for reading, lines in sorted(by_reading.items()):
            yield TaggedWord(word.lookup, reading, sorted(lines))


def _line(usage: Usage, sense: str) -> Line:
    low, high = (0, len(usage.text)) if len(usage.text) <= LONGEST_TEXT else usage.sentence_span
    return Line(usage.text[low:high].replace("\n", " "), usage.start - low, usage.end - low, sense)


def _add_dictionary(words: Sequence[TaggedWord], lexicon: Lexicon, dataset: Dataset) -> None:
    analyzer = dataset.background.recipe.analyzer
    for word in words:
        senses = _by_tag(word, lexicon.look_up(word.name, word.reading))
        if len(senses) < 2:
            continue
        target = Target.parse(word.name, analyzer, dataset.language)
        for tag, definition in senses.items():
            word.glosses[tag] = definition.description
            for text in definition.examples:
                if span := target.locate(analyze_text(text, analyzer, dataset.language)):
                    word.examples.append(Line(text, *span, tag))
    matched = sum(bool(word.glosses) for word in words)
    log.info("%s: %s words have several senses here, which their tags match.", lexicon.path, f"{matched:,}")


def _by_tag(word: TaggedWord, definitions: Sequence[Definition]) -> dict[str, Definition]:
    """The first entry's senses, by the names that the tags use. None, unless it has every sense that is tagged."""
    tags = {line.sense for line in word.lines}
    senses = {}
    for definition in definitions:
        if definition.entry == definitions[0].entry:
            senses[next((key for key in definition.keys if key in tags), definition.id)] = definition
    return senses if tags <= senses.keys() else {}
