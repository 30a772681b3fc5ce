from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, hookimpl, read_table
from senseweave.toolkit import has_columns

COLUMNS = ("sentence", "lemma", "pos", "position")
SUFFIXES = {"NN": ".n", "VB": ".v", "JJ": ".a", "RB": ".r"}


class SemcorWsi(Reader):
    """SemCor-WSI (Mosolova et al. 2025). A word is a lemma with its part of speech, and gold is `lexsn`."""

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, COLUMNS)

    def read(self, source: Source) -> Iterator[Record]:
        for row in read_table(source, COLUMNS):
            if not (spans := row.spans("position")):
                raise row.error("'position' must give the target's characters, as in (0, 10).")
            yield Record(
                row.required("lemma") + SUFFIXES.get(row["pos"].upper()[:2], ""),
                row.cells["sentence"].replace("_", " "),
                row.place,
                start=spans[0][0],
                end=spans[0][1],
                senses=row.senses("lexsn"),
                extra=row.others([*COLUMNS, "lexsn"]),
            )


@hookimpl
def register_components() -> list[type[Component]]:
    return [SemcorWsi]
