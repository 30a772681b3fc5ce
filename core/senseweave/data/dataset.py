"""The words to be clustered, each with its usages."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from senseweave.base.errors import InputError
from senseweave.base.fingerprint import digest, path_digest
from senseweave.base.sampling import Sample
from senseweave.data.settings import DataSettings
from senseweave.data.vector_files import joined_vectors
from senseweave.models.background import Background
from senseweave.models.given_vectors import vector_entries, with_vectors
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
        # Usages are in the order of their keys, so equal ones are neighbours.
        sample: Sample[int] = Sample(size, seed)
        for key, copies in itertools.groupby(range(len(self.usages)), lambda position: self.usages[position].key):
            for repeat, position in enumerate(copies, 1):
                sample.offer(position, key, repeat)
        return sample.items()


@dataclass(frozen=True)
class Dataset:
    words: Sequence[Word]
    background: Background
    hashes: Mapping[str, str]
    """A digest of each input, by path."""
    settings: DataSettings
    is_corpus: bool = False

    def __post_init__(self) -> None:
        """Precomputed vectors are joined here, the last place at which usages and their ids are side by side."""
        files = self.settings.vectors
        if not files or not self.words or vector_entries(self.background):
            return
        records = [record for word in self.words for record in word.records]
        usages = [usage for word in self.words for usage in word.usages]
        sets = {name: joined_vectors(path, records) for name, path in files.items()}
        object.__setattr__(self, "background", with_vectors(self.background, usages, sets))
        object.__setattr__(self, "hashes", {**self.hashes, **{str(path): path_digest(path) for path in files.values()}})

    @property
    def language(self) -> str:
        return self.background.language

    @cached_property
    def has_gold(self) -> bool:
        return any(record.senses for word in self.words for record in word.records)

    @property
    def is_running_text(self) -> bool:
        """If not, it is a table or a sense-tagged corpus, whose usages were picked: so none is set apart."""
        return self.is_corpus and not self.has_gold

    def in_input_order(self) -> list[tuple[int, int]]:
        """(word, usage) positions, in the order of the input's rows."""
        places = [(w, u) for w, word in enumerate(self.words) for u in range(len(word.rows))]
        return sorted(places, key=lambda place: self.words[place[0]].rows[place[1]])


def group_by_word(found: Iterable[tuple[Record, Usage]]) -> list[Word]:
    records, usages, groups = [], [], defaultdict(list)
    for row, (record, usage) in enumerate(found):
        records.append(record)
        usages.append(usage)
        groups[record.word].append(row)
    for rows in groups.values():
        # Only usages that no method can tell apart are ordered by anything but their content, which is sorted last.
        for field in ("sense", "document", "period", "id"):
            rows.sort(key=lambda row: getattr(records[row], field))
        rows.sort(key=lambda row: usages[row].key)
    own = {name: [records[row] for row in rows] for name, rows in groups.items()}
    records.clear()  # so that each is freed when its copy with an id is made
    return [
        Word(name, [usages[row] for row in rows], with_ids(own[name]), rows) for name, rows in sorted(groups.items())
    ]


def with_ids(records: list[Record]) -> list[Record]:
    """Fill in missing ids, in place. They are made from the usage itself, so that they survive sorting the file."""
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
    by_sense = sorted(range(len(records)), key=lambda position: records[position].sense)
    for position in sorted(by_sense, key=lambda position: records[position].period):
        if not (record := records[position]).id:
            stem = "_".join(record.word.split()) + "." + digest(record.text, record.start, record.document)[:10]
            repeats[stem] += 1
            records[position] = replace(record, id=stem if repeats[stem] == 1 else f"{stem}.{repeats[stem]}")
    return records
