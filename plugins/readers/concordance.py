import re
from collections.abc import Callable, Iterator, Sequence

from senseweave import Component, Reader, Record, Source, hookimpl, read_table
from senseweave.toolkit import Row, has_columns

from .spacing import NEEDLESS_SPACE, gap

LEFT = ("left", "left_context", "leftcontext", "context_before", "pre", "前文脈")
HIT = ("kwic", "hit", "node", "keyword", "key", "match", "query_item", "キー")
RIGHT = ("right", "right_context", "rightcontext", "context_after", "post", "後文脈")
# These are refused, and not left to be read as prose.
HALVES = [
    ("left_context", "hit"), ("hit", "right_context"), ("left", "kwic"), ("kwic", "right"),
    ("前文脈", "キー"), ("キー", "後文脈"),
]  # fmt: skip
OWN = ("id", "word", "sense", "period", "translation")
STRUCTURE = re.compile(r"</?(?:s|p|doc|text|coll|head)(?: [^<>]*=[^<>]*)?/?>")
GLUE = re.compile(r"\s*<g/>\s*")
LEMMA_QUERY = re.compile(r'^"?query\b[^\[\n]*\[lemma(?:_lc)?="+([^\W\d][\w-]*)"+\]"?[,;\t]*$', re.I | re.MULTILINE)


class Concordance(Reader):
    """Concordance lines in left, hit and right columns, as Sketch Engine, AntConc, CQPweb and Chunagon save them."""

    def recognizes(self, source: Source) -> bool:
        lacks_a_side = any(has_columns(source, pair) for pair in HALVES) and not has_columns(source, ["text"])
        return (lacks_a_side or _columns(source) is not None) and not has_columns(source, ("word", "text"))

    def read(self, source: Source) -> Iterator[Record]:
        if (columns := _columns(source)) is None:
            raise source.error(1, "a concordance needs a header with the columns 'left', 'hit' and 'right'.")
        rows = list(read_table(source, columns))
        is_chunagon = columns[0] == "前文脈"
        clean = _chunagon_cleaner(rows, columns) if is_chunagon else _without_structures
        query = LEMMA_QUERY.search(source.head)
        for row in rows:
            left, hit, right = (clean(row[column]) for column in columns)
            if not (hit := hit.strip()):
                raise row.error(
                    f"'{row.headings.get(columns[1], columns[1])}' is empty. Fill it in, or delete the row."
                )
            if not is_chunagon:
                left += "" if left.endswith(("(", "“", "‘")) else gap(left, hit)
                right = right if re.match(r"[.,;:!?)”]|['’]\w", right) else gap(hit, right) + right
            yield Record(
                _word(row) or (query[1] if query else ""),
                (left + hit + right).rstrip(),
                row.place,
                row["id"],
                len(left),
                len(left) + len(hit),
                row.senses("sense"),
                row["period"],
                row["translation"],
                extra=row.others([*columns, *OWN]),
            )


def _columns(source: Source) -> list[str] | None:
    found: list[str] = []
    for names in (LEFT, HIT, RIGHT):
        name = next((name for name in names if has_columns(source, [*found, name])), None)
        if name is None:
            return None
        found.append(name)
    return found


def _word(row: Row) -> str:
    """UniDic tells a lemma's homographs and origin after a hyphen, as in ライト-light."""
    return row["word"] or row["lemma"] or row["語彙素"].partition("-")[0]


def _without_structures(cell: str) -> str:
    return NEEDLESS_SPACE.sub("", " ".join(STRUCTURE.sub(" ", GLUE.sub("", cell)).split()))


def _chunagon_cleaner(rows: Sequence[Row], columns: Sequence[str]) -> Callable[[str], str]:
    """The user chooses the marks between units (| / , or none) and between sentences (# or ;)."""
    contexts = [row[columns[0]] + row[columns[2]] for row in rows]
    units = [mark for mark in "|/," if 2 * sum(mark in context for context in contexts) > len(contexts)]
    unit = max(units, key="".join(contexts).count, default="")
    sentence = max("#;", key="".join(contexts).count)

    def clean(cell: str) -> str:
        text = cell.replace(unit, "") if unit else cell
        return re.sub(f"(?<=[。！？]){sentence}|^{sentence}", "", text).replace(sentence, "\n")

    return clean


@hookimpl
def register_components() -> list[type[Component]]:
    return [Concordance]
