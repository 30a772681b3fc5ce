import itertools
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from senseweave import Component, Reader, Record, Source, hookimpl, read_table
from senseweave.toolkit import Row, has_columns, log

COLUMNS = ("word", "text", "id", "start", "end", "sense", "period", "translation", "document")


class UsageTable(Reader):
    """CSV, TSV or JSON Lines with the columns `word` and `text`."""

    priority = -1

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, COLUMNS[:2])

    def read(self, source: Source) -> Iterator[Record]:
        records = [_record(row) for row in read_table(source, COLUMNS[:2])]
        words = _one_spelling(source, "word", (record.word for record in records))
        periods = _one_spelling(source, "period", (record.period for record in records))
        senses = _one_spelling(
            source, "sense", (f"{words.get(r.word, r.word)}: {r.sense}" for r in records if r.senses)
        )
        for record in records:
            if words or periods or senses:
                word, period = words.get(record.word, record.word), periods.get(record.period, record.period)
                sense = senses.get(f"{word}: {record.sense}", record.sense).removeprefix(f"{word}: ")
                record = replace(record, word=word, period=period, senses={sense: 1.0} if sense else {})
            yield record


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


def _one_spelling(source: Source, column: str, values: Iterable[str]) -> dict[str, str]:
    """From each value that differs from a commoner one only in case or width, to that one."""
    counts = Counter(values)
    folded = {value: unicodedata.normalize("NFKC", value).casefold() for value in counts}
    commonest = {folded[value]: value for value in sorted(counts, key=lambda value: (counts[value], value))}
    changed = {value: commonest[folded[value]] for value in counts if commonest[folded[value]] != value}
    for typed, taken in itertools.islice(changed.items(), 5):
        log.warning(
            "%s: the %s '%s' is read as '%s'. If they differ, name them apart.", source.name, column, typed, taken
        )
    return changed


@hookimpl
def register_components() -> list[type[Component]]:
    return [UsageTable]
