from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, hookimpl, read_table
from senseweave.toolkit import KeyLine, Row, has_columns, log

COLUMNS = ("usage_id", "word", "sense_id", "gloss", "example", "period")
KEY_COLUMNS = ("usage_id", "sense_id")


class Axolotl(Reader):
    """AXOLOTL-24. Old-period rows define senses for `novel`. A row with no example is the bare word."""

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, COLUMNS)

    def read(self, source: Source) -> Iterator[Record]:
        strays = []
        for row in read_table(source, COLUMNS, _marked):
            word = row.required("word")
            text = row.cells["example"] if row["example"] else word
            marked = (
                span
                for span in row.spans("indices_target_token")
                if span[1] <= len(text) and text[slice(*span)].strip()
            )
            start, end = next(marked, (None, None))
            if start is None and row["example"] and row["indices_target_token"]:
                strays.append(row.place)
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
        if strays:
            count, places = f"{len(strays):,}", "; ".join(strays[:3])
            log.warning("In %s usages the offsets mark no text, so the word is looked for: %s", count, places)

    def key_lines(self, source: Source, as_gold: bool) -> list[KeyLine] | None:
        if not has_columns(source, KEY_COLUMNS):
            return None
        return [
            KeyLine(row.label("word"), row.required("usage_id"), row.senses("sense_id"), row["period"].lower())
            for row in read_table(source, KEY_COLUMNS)
        ]


def _marked(row: Row) -> tuple[str, str]:
    start, end = next(iter(row.spans("indices_target_token")), (0, 0))
    return row["word"], row.cells["example"][start:end]


@hookimpl
def register_components() -> list[type[Component]]:
    return [Axolotl]
