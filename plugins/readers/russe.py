import re
from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, hookimpl, read_table
from senseweave.toolkit import KeyLine, Row, has_columns, log

COLUMNS = ("context_id", "word", "positions", "context")
ANSWER_COLUMNS = ("context_id", "predict_sense_id")


class Russe(Reader):
    """RUSSE 2018. The target is the earliest listed span that starts like the word; failing that, it is looked for."""

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, COLUMNS)

    def read(self, source: Source) -> Iterator[Record]:
        strays = []
        for row in read_table(source, COLUMNS, _marked):
            word, text = row.required("word"), row.cells["context"]
            stem = _plain(word)[: max(len(word) - 2, 2)]
            starts = {start for start, _ in row.spans("positions")}
            # The published files disagree on whether a span includes its end, so only starts are trusted.
            marked = (
                each.span()
                for each in re.finditer(r"[\w\u0301]+", text)
                if each.start() in starts and _plain(each[0]).startswith(stem)
            )
            start, end = next(marked, (None, None))
            if start is None and starts:
                strays.append(row.place)
            yield Record(word, text or word, row.place, row["context_id"], start, end, row.senses("gold_sense_id"))
        if strays:
            count, places = f"{len(strays):,}", "; ".join(strays[:3])
            log.warning("In %s usages no position marks the word, so it is looked for: %s", count, places)

    def key_lines(self, source: Source, as_gold: bool) -> list[KeyLine] | None:
        if as_gold or not has_columns(source, ANSWER_COLUMNS):
            return None
        return [
            KeyLine(row.label("word"), row.required("context_id"), row.senses("predict_sense_id"))
            for row in read_table(source, ANSWER_COLUMNS)
        ]


def _marked(row: Row) -> tuple[str, str]:
    start, end = next(iter(row.spans("positions")), (0, 0))
    return row["word"], row.cells["context"][start:end]


def _plain(word: str) -> str:
    return word.lower().replace("\u0301", "").replace("ё", "е")


@hookimpl
def register_components() -> list[type[Component]]:
    return [Russe]
