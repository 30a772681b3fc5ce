import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from senseweave import Component, Reader, Record, Source, hookimpl, read_table
from senseweave.toolkit import Row, has_columns, log

COLUMNS = ("word", "text", "id", "start", "end", "sense", "period", "translation", "document")


class UsageTable(Reader):
    """CSV, TSV, JSON Lines, Excel or Parquet with the columns `word` and `text`."""

    priority = -1

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, COLUMNS[:2])

    def read(self, source: Source) -> Iterator[Record]:
        records = [_record(row) for row in read_table(source, COLUMNS[:2], _marked)]
        _name_lookalikes(source, "words", (("", record.word) for record in records))
        _name_lookalikes(source, "periods", (("", record.period) for record in records))
        _name_lookalikes(source, "senses", ((record.word, record.sense) for record in records))
        yield from records


def _marked(row: Row) -> tuple[str, str]:
    start, end = row.integer("start"), row.integer("end")
    return row["word"], "" if start is None else row.cells["text"][start:end]


def _record(row: Row) -> Record:
    word, _ = row.required("word"), row.required("text")
    start, end = row.integer("start"), row.integer("end")
    return Record(
        word,
        # Offsets count leading space, so it can only go where there are none.
        row["text"] if start is None else row.cells["text"].rstrip(),
        row.place,
        row.label("id"),
        start,
        end,
        row.senses("sense"),
        row.label("period"),
        row["translation"],
        row.label("document"),
        extra=row.others(COLUMNS),
    )


def _name_lookalikes(source: Source, what: str, values: Iterable[tuple[str, str]]) -> None:
    """Essen is not essen, but a difference in case, width or a final .0 alone is often a slip."""
    spellings = defaultdict(list)
    for scope, value in sorted(set(values)):
        folded = unicodedata.normalize("NFKC", value).casefold()
        spellings[scope, re.sub(r"^(\d+)\.0$", r"\1", folded)].append(f"'{value}'")
    if alike := [" and ".join(group) for group in spellings.values() if len(group) > 1]:
        listed = "; ".join(list(dict.fromkeys(alike))[:5])
        log.warning(
            "%s: these are read as different %s: %s. If they are one, spell them alike.", source.name, what, listed
        )


@hookimpl
def register_components() -> list[type[Component]]:
    return [UsageTable]
