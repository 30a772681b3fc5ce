import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath

from senseweave import Component, Reader, Record, Source, hookimpl, read_table, single_source
from senseweave.toolkit import Row, has_columns, sources

SIGNS = ("context", "indexes_target_token")
WORD_COLUMNS = ("lemma", "target")
GOLD_COLUMNS = ("identifier", "cluster")
NOISE = ("-1", "-1.0")
Gold = dict[str, Mapping[str, float]]


class Dwug(Reader):
    """A DWUG `uses.csv` or `uses.tsv`. Gold comes from `clusters/opt` where the data set is whole, less its noise."""

    def recognizes(self, source: Source) -> bool:
        return has_columns(source, SIGNS)

    def read(self, source: Source) -> Iterator[Record]:
        column = next((name for name in WORD_COLUMNS if has_columns(source, [*SIGNS, name])), None)
        if column is None:
            raise source.error(1, "this DWUG table has no column 'lemma'. Add one that holds the word.")

        def marked(row: Row) -> tuple[str, str]:
            start, end = next(iter(row.spans("indexes_target_token")), (0, 0))
            return row[column], row.cells["context"][start:end]

        gold = _gold(source)
        for row in read_table(source, [column, *SIGNS], marked):
            start, end = next(iter(row.spans("indexes_target_token")), (None, None))
            yield Record(
                word := row.required(column),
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


def _gold(source: Source) -> Gold:
    member = source.name.partition(f"{source.path.name}/")[2]
    is_packed = bool(member) and not source.name.endswith(source.path.name)
    folder = PurePosixPath(member).parent if is_packed else source.path.absolute().parent
    for clusters in ("clusters/opt", "clusters"):
        for suffix in (".csv", ".tsv"):
            name = str(folder.parent.parent / clusters / f"{folder.name}{suffix}")
            if is_packed:
                found = _packed_clusters(source.path, source.path.stat().st_mtime_ns).get(name)
            else:
                found = single_source(Path(name)) if Path(name).is_file() else None
            if found:
                rows = read_table(found, GOLD_COLUMNS)
                return {row["identifier"]: row.senses("cluster") for row in rows if row["cluster"] not in NOISE}
    return {}


@lru_cache(maxsize=1)  # every word's table asks about the same archive
def _packed_clusters(archive: Path, changed_at: int) -> dict[str, Source]:
    return {each.name.partition("/")[2]: each for each in sources(archive) if "/clusters/" in each.name}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Dwug]
