from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, has_columns, hookimpl, read_table

COLUMNS = ("word", "text", "id", "start", "end", "sense", "period", "translation", "document")


class UsageTable(Reader):
    """CSV, TSV or JSON Lines with the columns `word` and `text`."""

    priority = -1

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, COLUMNS[:2])

    def read(self, source: Source) -> Iterator[Record]:
        for row in read_table(source, COLUMNS[:2]):
            word, _ = row.required("word"), row.required("text")
            start, end = row.integer("start"), row.integer("end")
            yield Record(
                word,
                # Offsets count leading space, so it can only go where there are none.
                row["text"] if start is None else row.cells["text"].rstrip(),
                row.place,
                row["id"],
                start,
                end,
                row.senses("sense"),
                row["period"],
                row["translation"],
                row["document"],
                extra=row.others(COLUMNS),
            )


@hookimpl
def register_components() -> list[type[Component]]:
    return [UsageTable]
