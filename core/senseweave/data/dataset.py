"""The words to be clustered, each with its usages."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from senseweave.errors import InputError
from senseweave.fingerprint import digest
from senseweave.models.background import Background
from senseweave.text.records import Record
from senseweave.text.targets import split_pos
from senseweave.text.usage import Usage


@dataclass(frozen=True)
class Word:
    """Methods get `usages`. `records` holds the same usages, in the same order, as they were read."""

    name: str
    usages: Sequence[Usage]
    records: Sequence[Record]
    rows: Sequence[int]
    """Each usage's position in the input."""

    @property
    def lookup(self) -> str:
        """The word as a user would ask for it, such as `bar.n`."""
        return self.records[0].lookup or self.name

    @cached_property
    def pos(self) -> str:
        """The part of speech in the word's name, or else the commonest one among its usages."""
        counts = Counter(usage.target.pos for usage in self.usages[:1000])
        return split_pos(self.lookup)[1] or max(sorted(counts), key=counts.__getitem__)

    def subset(self, positions: Iterable[int]) -> "Word":
        kept = sorted(positions)
        return Word(
            self.name, [self.usages[i] for i in kept], [self.records[i] for i in kept], [self.rows[i] for i in kept]
        )

    def sample(self, size: int, seed: int) -> list[int]:
        """The positions of a sample that depends on content alone."""
        if size >= len(self.usages):
            return list(range(len(self.usages)))
        repeats: Counter[str] = Counter()
        lots = []
        for usage in self.usages:
            repeats[usage.key] += 1
            lots.append(digest(seed, usage.key, repeats[usage.key]))
        return sorted(sorted(range(len(lots)), key=lots.__getitem__)[:size])


@dataclass(frozen=True)
class Dataset:
    words: Sequence[Word]
    background: Background
    hashes: Mapping[str, str]
    """A digest of each input, by path."""
    is_corpus: bool = False

    @property
    def language(self) -> str:
        return self.background.language

    @cached_property
    def has_gold(self) -> bool:
        return any(record.senses for word in self.words for record in word.records)

    def in_input_order(self) -> list[tuple[int, int]]:
        """(word, usage) positions, in the order of the input's rows."""
        placed = ((row, w, u) for w, word in enumerate(self.words) for u, row in enumerate(word.rows))
        return [(w, u) for _, w, u in sorted(placed)]


def group_by_word(found: Iterable[tuple[Record, Usage]]) -> list[Word]:
    groups: dict[str, list[tuple[Record, Usage, int]]] = {}
    for row, (record, usage) in enumerate(found):
        groups.setdefault(record.word, []).append((record, usage, row))
    words = []
    for name in sorted(groups):
        records, usages, rows = zip(*sorted(groups[name], key=_content_first), strict=True)
        words.append(Word(name, usages, with_ids(records), rows))
    return words


def _content_first(entry: tuple[Record, Usage, int]) -> tuple[object, ...]:
    """Only usages that no method can tell apart are ordered by anything but their content."""
    record, usage, _ = entry
    return usage.key, record.id, record.period, record.document, record.sense


def with_ids(records: Sequence[Record]) -> list[Record]:
    """Missing ids are made from the usage itself, so that they survive sorting the file."""
    places: dict[tuple[str, str], str] = {}
    for record in records:
        if (record.word, record.id) in places:
            raise InputError(
                f"{record.place}: '{record.word}' already has a usage with the id '{record.id}' "
                f"({places[record.word, record.id]}). Give each its own id, or remove the id column."
            )
        if record.id:
            places[record.word, record.id] = record.place
    repeats: Counter[str] = Counter()
    named = list(records)
    for position, record in sorted(enumerate(records), key=lambda entry: (entry[1].period, entry[1].sense)):
        if not record.id:
            stem = "_".join(record.word.split()) + "." + digest(record.text, record.start, record.document)[:10]
            repeats[stem] += 1
            named[position] = replace(record, id=stem if repeats[stem] == 1 else f"{stem}.{repeats[stem]}")
    return named
