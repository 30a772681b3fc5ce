from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, has_columns, hookimpl, read_table

COLUMNS = ("usage_id", "word", "sense_id", "gloss", "example", "period")


class Axolotl(Reader):
    """AXOLOTL-24. Old-period rows define senses for `novel`. A row with no example is the bare word."""

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, COLUMNS)

    def read(self, source: Source) -> Iterator[Record]:
        for row in read_table(source, COLUMNS):
            word = row.required("word")
            text = row.cells["example"] if row["example"] else word
            marked = (
                span
                for span in row.spans("indices_target_token")
                if span[1] <= len(text) and text[slice(*span)].strip()
            )
            start, end = next(marked, (None, None))
            yield Record(
                word,
                text,
                row.place,
                row["usage_id"],
                start,
                end,
                row.senses("sense_id"),
                row["period"].lower(),
                definition=row["gloss"] if row["period"].lower() == "old" else None,
                extra={"gloss": row["gloss"], "date": row["date"]},
            )


@hookimpl
def register_components() -> list[type[Component]]:
    return [Axolotl]
