"""The rows of `assignments.tsv`: a command's own columns, then the usage as it was read."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from senseweave.base.files.output import carried, table_chunks
from senseweave.data.dataset import Dataset

USAGE_COLUMNS = ("target", "start", "end", "text", "source", "document", "period", "translation", "gold")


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

    def as_tsv(self) -> Iterator[str]:
        return table_chunks(self, "\t", self.columns)

    @property
    def _taken(self) -> tuple[str, ...]:
        return ("id", "word", *self.own_columns, *USAGE_COLUMNS)
