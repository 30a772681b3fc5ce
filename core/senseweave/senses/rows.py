"""The rows of `assignments.tsv`: a command's own columns, then the usage as it was read."""

import csv
import io
import itertools
from collections.abc import Callable, Collection, Container, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from senseweave.base import limits
from senseweave.base.errors import InputError
from senseweave.base.files.output import carried, table_chunks, unescaped
from senseweave.data.dataset import Dataset

USAGE_COLUMNS = ("target", "start", "end", "text", "source", "document", "period", "translation", "gold")
WHOLE_NUMBERS = ("cluster", "start", "end")
REMEDY = "Restore the file, or run the command that made the result again with --overwrite, which keeps your decisions."


@dataclass(frozen=True)
class Assignments:
    dataset: Dataset
    own_columns: tuple[str, ...]
    own_cells: Callable[[int, int], Mapping[str, Any]]
    """From the positions of a word and of one of its usages."""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for w, u in self.dataset.in_input_order():
            record, usage = self.dataset.words[w].records[u], self.dataset.words[w].usages[u]
            target = usage.text[usage.start : usage.end]
            start, end = (record.start, record.end) if target else (None, None)
            cells = (
                target,
                start,
                end,
                record.text,
                record.place,
                record.document,
                record.period,
                record.translation,
                record.sense,
            )
            row = {
                "id": record.id,
                "word": record.word,
                **self.own_cells(w, u),
                **dict(zip(USAGE_COLUMNS, cells, strict=True)),
            }
            yield row | carried(record.extra, self._taken) if record.extra else row

    @property
    def columns(self) -> list[str]:
        records = [record for word in self.dataset.words for record in word.records]
        optional = {"document": "document", "period": "period", "translation": "translation", "gold": "senses"}
        unused = {column for column, name in optional.items() if not any(getattr(record, name) for record in records)}
        extra = dict.fromkeys(key for record in records for key in record.extra)
        return [column for column in self._taken if column not in unused] + list(carried(extra, self._taken))

    @property
    def _taken(self) -> tuple[str, ...]:
        return ("id", "word", *self.own_columns, *USAGE_COLUMNS)


@dataclass(frozen=True)
class StoredRows:
    """The rows of a saved `assignments.tsv`."""

    path: Path
    content: bytes | None
    """None if the file is missing, which only matters to those who need it."""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return self.of(None)

    def of(self, words: Container[str] | None) -> Iterator[dict[str, Any]]:
        """Only the rows of some words, which is quicker."""
        lines = self._lines()
        columns = self._header(lines)
        place = columns.index("word")
        for number, cells in enumerate(lines, 2):
            try:
                if not cells or (words is not None and unescaped(cells[place]) not in words):
                    continue
                row: dict[str, Any] = dict(zip(columns, map(unescaped, cells), strict=True))
                row |= {name: int(row[name]) if row[name] else None for name in WHOLE_NUMBERS}
            except (ValueError, IndexError):
                raise InputError(f"{self.path}: row {number} is not as it was saved. {REMEDY}") from None
            yield row

    @property
    def columns(self) -> list[str]:
        return self._header(self._lines())

    def _header(self, lines: Iterator[list[str]]) -> list[str]:
        columns = [unescaped(name) for name in next(lines, [])]
        if lacking := [name for name in ("id", "word", "text", *WHOLE_NUMBERS) if name not in columns]:
            raise InputError(f"{self.path}: there is no column '{lacking[0]}'. {REMEDY}")
        return columns

    def _lines(self) -> Iterator[list[str]]:
        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
        if self.content is None:
            raise InputError(f"{self.path}: there is no such file. {REMEDY}")
        with io.TextIOWrapper(io.BytesIO(self.content), "utf-8-sig", newline="") as text:
            try:
                yield from csv.reader(text, delimiter="\t")
            except (csv.Error, UnicodeError) as error:
                raise InputError(f"{self.path}: this is not as it was saved ({error}). {REMEDY}") from None


@dataclass(frozen=True)
class DerivedRows:
    """Rows that are made from others each time that they are read."""

    columns: list[str]
    make: Callable[[], Iterator[dict[str, Any]]]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return self.make()


Rows = Assignments | StoredRows | DerivedRows


def rows_tsv(rows: Rows) -> Iterator[str]:
    return table_chunks(rows, "\t", rows.columns)


def rows_by_word(rows: Rows, words: Collection[str]) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {word: [] for word in words}
    for row in rows.of(found) if isinstance(rows, StoredRows) else rows:
        if row["word"] in found:
            found[row["word"]].append(row)
    return found


def with_words(rows: Rows, added: Rows, words: Container[str]) -> DerivedRows:
    """`added` holds the rows of `words`, which replace any that those had."""
    kept = DerivedRows([], lambda: (row for row in rows if row["word"] not in words))
    columns = list(dict.fromkeys(rows.columns + added.columns))
    own = {name for each in (rows.columns, added.columns) for name in itertools.takewhile("target".__ne__, each)}
    return DerivedRows(sorted(columns, key=lambda name: name not in own), lambda: itertools.chain(kept, added))
