import re
from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, hookimpl, read_table, single_source
from senseweave.toolkit import has_columns

COLUMNS = ("lemma", "grouping", "identifier", "context", "indexes_target_token")
NOISE = "-1"


class Dwug(Reader):
    """A DWUG `uses.csv`. Gold comes from `clusters/opt` where the data set is unpacked whole, less its noise."""

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, COLUMNS)

    def read(self, source: Source) -> Iterator[Record]:
        folder = source.path.absolute().parent
        file = folder.parent.parent / "clusters" / "opt" / f"{folder.name}.csv"
        rows = read_table(single_source(file), ("identifier", "cluster")) if file.is_file() else ()
        gold = {row["identifier"]: row.senses("cluster") for row in rows if row["cluster"] != NOISE}
        for row in read_table(source, COLUMNS):
            start, end = next(iter(row.spans("indexes_target_token")), (None, None))
            yield Record(
                word := row.required("lemma"),
                row.cells["context"],
                row.place,
                row["identifier"],
                start,
                end,
                gold.get(row["identifier"], {}),
                row.label("grouping"),
                lookup=re.sub(r"_([nvj])[nbj]$", r".\1", word),
                extra={"date": row["date"]},
            )


@hookimpl
def register_components() -> list[type[Component]]:
    return [Dwug]
