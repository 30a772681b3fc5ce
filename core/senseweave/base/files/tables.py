"""Tables as people save them: any common separator, a title above the header, JSON Lines, Excel or Parquet."""

import csv
import itertools
import json
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from senseweave.base import limits
from senseweave.base.errors import InputError, first_few
from senseweave.base.feedback import log
from senseweave.base.files.quoting import tsv_quoting
from senseweave.base.files.sheets import has_sheets, sheets
from senseweave.base.files.sources import Source, is_encodable

SEPARATORS = "\t,;|"
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv")
HEADER_SEARCH_LINES = 50
QUOTING_SAMPLE_LINES = 200_000
WHOLE_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[,.' ]\d{3})+)(?:[.,]0{1,2})?")
EMPTY_NUMBERS = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}


@dataclass(frozen=True)
class Row:
    """Cells under their column names, which are in lower case, with `headings` as they were typed.

    `cells` are as in the file, down to their line ends, so offsets into them hold.
    """

    source: Source
    line: int
    cells: dict[str, str]
    headings: dict[str, str]

    @property
    def place(self) -> str:
        return self.source.at(self.line)

    def __getitem__(self, column: str) -> str:
        """The cell without surrounding space, or '' if there is no such column."""
        return self.cells.get(column, "").strip().replace("\r\n", "\n").replace("\r", "\n")

    def label(self, column: str) -> str:
        """A name or an id, which is text: 7, 7.0 and 007 all differ."""
        return self[column]

    def required(self, column: str) -> str:
        if not self[column]:
            raise self.error(f"'{column}' is empty. Fill it in, or delete the row.")
        return self.label(column)

    def integer(self, column: str) -> int | None:
        text = unicodedata.normalize("NFKC", self[column])
        if text.lower() in EMPTY_NUMBERS:
            return None
        if re.fullmatch(r"\d(\.\d{1,9})?[eE]\+?0?\d", text) and float(text).is_integer():
            return int(float(text))
        if not (match := WHOLE_NUMBER.fullmatch(text)) or len(text) > 20:
            raise self.error(f"'{column}' is '{text[:40]}'. It must be a whole number from 0, or empty.")
        return int(re.sub(r"\D", "", match[1]))

    def spans(self, column: str) -> list[tuple[int, int]]:
        """The non-empty spans in a cell such as `3:8;20:25`, `3-8` or `(3, 8)`."""
        pairs = re.findall(r"(\d{1,9})\s*[:,-]\s*(\d{1,9})", self[column])
        return [(int(start), int(end)) for start, end in pairs if int(start) < int(end)]

    def senses(self, column: str) -> dict[str, float]:
        return {self.label(column): 1.0} if self[column] else {}

    def others(self, known: Collection[str]) -> dict[str, str]:
        return {self.headings[name]: cell for name, cell in self.cells.items() if name not in known}

    def error(self, message: str) -> InputError:
        return self.source.error(self.line, message)


Marked = Callable[[Row], tuple[str, str]]
"""From a row to its word, and the characters that its offsets mark."""
NumberedCells = Iterator[tuple[int, list[str]]]


def column_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", heading).strip("\ufeff \t\n\"'").lower())


def has_columns(source: Source, columns: Collection[str]) -> bool:
    """Whether the file is a table with these columns."""
    return header_line(source, columns) is not None


def header_line(source: Source, columns: Collection[str]) -> int | None:
    """The number of the first line that is a header with these columns."""
    if has_sheets(source):
        return next((line for top in _sheet_tops(source) if (line := _sheet_header(top, columns))), None)
    if is_json(source):
        keys = re.findall(r'"([^"\\]{1,50})"\s*:', source.head)
        return 1 if _names_all(keys, columns) else None
    found = _find_header(source, columns)
    return found[0] + 1 if found else None


def is_json(source: Source) -> bool:
    return re.match(r'(?:\s*+(?:#|//).*+)*+\s*(\[\s*)?\{\s*"', source.head) is not None


def read_table(source: Source, columns: Collection[str], marked: Marked | None = None) -> Iterator[Row]:
    """The rows of a table that must have these columns.

    Where quotation marks may or may not be part of a TSV file's text, `marked` lets the offsets decide.
    """
    if has_sheets(source):
        return _sheet_rows(source, columns)
    return _json_rows(source) if is_json(source) else _delimited_rows(source, columns, marked)


def _names_all(headings: list[str], columns: Collection[str]) -> bool:
    return set(columns) <= set(map(column_name, headings))


def _find_header(source: Source, columns: Collection[str]) -> tuple[int, str] | None:
    """The number of lines above the header, and the separator."""
    if not all(column.partition("_")[0] in _folded_opening(source.head) for column in columns):
        return None
    for skipped, (line, folded) in enumerate(_first_lines(source.head)):
        if all(column.partition("_")[0] in folded for column in columns):
            for separator in sorted(SEPARATORS, key=line.count, reverse=True):
                is_header = _names_all(line.split(separator), columns)
                if is_header and (source.suffix in TABLE_SUFFIXES or _looks_tabular(source, skipped, separator)):
                    return skipped, separator
    return None


def _looks_tabular(source: Source, skipped: int, separator: str) -> bool:
    """In a file that may be prose, a heading or a sentence that holds a column's name is not a header."""
    header, *below = (line for line, _ in _first_lines(source.head)[skipped:] if line.strip())
    if separator not in header or source.suffix in (".md", ".markdown"):
        return False
    if separator == "\t":
        return not below or any("\t" in line for line in below)
    is_sentence = header.rstrip().endswith((".", "!", "?")) or any(len(c.split()) > 4 for c in header.split(separator))
    rows = [line for line in below if not line.startswith("#")]
    return not is_sentence and 2 * sum(separator in line for line in rows) >= len(rows)


@lru_cache(maxsize=1)  # every table reader asks about the same file in turn
def _first_lines(head: str) -> list[tuple[str, str]]:
    lines = head.split("\n", HEADER_SEARCH_LINES)[:HEADER_SEARCH_LINES]
    return [(line, unicodedata.normalize("NFKC", line).lower()) for line in lines]


@lru_cache(maxsize=1)
def _folded_opening(head: str) -> str:
    return "\n".join(folded for _, folded in _first_lines(head))


@lru_cache(maxsize=1)
def _sheet_tops(source: Source) -> list[list[list[str]]]:
    return [list(itertools.islice(rows, HEADER_SEARCH_LINES)) for _, rows in sheets(source)]


def _sheet_header(top: list[list[str]], columns: Collection[str]) -> int | None:
    is_header = (_names_all(cells, columns) for cells in top)
    return next(itertools.compress(itertools.count(1), is_header), None)


def _sheet_rows(source: Source, columns: Collection[str]) -> Iterator[Row]:
    if not has_columns(source, columns):
        raise source.error(None, f"no header names the columns {first_few(columns)}. Add one.")
    for top, (name, rows) in zip(_sheet_tops(source), sheets(source), strict=True):
        sheet = replace(source, name=f"{source.name}, sheet {name}") if name else source
        if line := _sheet_header(top, columns):
            titles = [number for number, cells in enumerate(top[: line - 1], 1) if "".join(cells).strip()]
            _name_unread(sheet, titles, "they are above the header")
            yield from _named_rows(sheet, itertools.islice(enumerate(rows, 1), line - 1, None), columns, "")
        elif any(map(any, top)):
            log.warning("%s: not read, as no header names the columns %s.", sheet.name, first_few(columns))


def _delimited_rows(source: Source, columns: Collection[str], marked: Marked | None) -> Iterator[Row]:
    if not (found := _find_header(source, columns)):
        first = source.head.strip().partition("\n")[0][:80]
        raise source.error(1, f"no header names the columns {first_few(columns)}. The file begins: {first!r}")
    skipped, separator = found
    above = enumerate(_first_lines(source.head)[:skipped], 1)
    titles = [number for number, (line, _) in above if line.strip(SEPARATORS + ' "')]
    _name_unread(source, titles, "they are above the header")
    literal = separator == "\t" and _quotes_are_literal(source, skipped, columns, marked)
    yield from _named_rows(source, _split_rows(source, skipped, separator, literal), columns, separator)


def _named_rows(source: Source, rows: NumberedCells, columns: Collection[str], separator: str) -> Iterator[Row]:
    """The first of the rows is the header."""
    line, typed = next(rows)
    names = [column_name(heading) for heading in typed]
    for name in names:
        if name and names.count(name) > 1:
            raise source.error(line, f"two columns are named '{name}'. Rename one.")
    headings = {name or f"column_{n}": typed[n - 1].strip() or f"column_{n}" for n, name in enumerate(names, 1)}
    # Where the first cell alone makes a row, one that begins with # is a hashtag or a heading.
    may_have_comments = set(columns) != {names[0]}
    unread = []
    for line, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        if not filled:
            continue
        is_comment = may_have_comments and len(filled) == 1 and cells[0].startswith("#")
        if is_comment or (cells == typed and len(cells) > 1):
            unread.append(line)
            continue
        if any(cell.strip() for cell in cells[len(names) :]):
            remedy = (
                f"Put quotation marks around a text that contains {separator!r}." if separator else "Name them all."
            )
            raise source.error(line, f"this row has {len(cells)} cells but the header has {len(names)}. {remedy}")
        named = zip(headings, names, itertools.chain(cells, itertools.repeat("")), strict=False)
        yield Row(source, line, {key: cell for key, name, cell in named if name or cell}, headings)
    _name_unread(source, unread, "they are comments or repeat the header")


def _name_unread(source: Source, lines: list[int], reason: str) -> None:
    if lines:
        log.warning("%s: these lines are not read, as %s: %s.", source.name, reason, first_few(lines))


def _split_rows(source: Source, skipped: int, separator: str, literal: bool) -> NumberedCells:
    csv.field_size_limit(limits.LINE_CHARACTERS)
    header = _first_lines(source.head)[skipped][0]
    reader = csv.reader(
        itertools.islice(source.lines(keep_ends=True), skipped, None),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=separator != "\t" and f"{separator} " in header,
        strict=True,
    )
    line = skipped + 1
    try:
        for cells in reader:
            yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        remedy = 'Close the quotation mark, and write one inside a quoted cell as "".'
        raise source.error(line, f"the quoting is broken ({error}). {remedy}") from error


def _quotes_are_literal(source: Source, skipped: int, columns: Collection[str], marked: Marked | None) -> bool:
    quoting = tsv_quoting(list(itertools.islice(source.lines(), skipped, skipped + QUOTING_SAMPLE_LINES)))
    if quoting.is_certain or marked is None:
        return quoting.is_literal

    def agreement(literal: bool) -> int:
        cells = itertools.islice(_split_rows(source, skipped, "\t", literal), QUOTING_SAMPLE_LINES)
        try:
            pairs = [marked(row) for row in _named_rows(source, cells, columns, "\t")]
        except InputError:
            return -1
        return sum(len(os.path.commonprefix([word.lower(), span.lower()])) for word, span in pairs)

    return max((quoting.is_literal, not quoting.is_literal), key=agreement)


def _json_rows(source: Source) -> Iterator[Row]:
    for line, value in _json_values(source):
        if not isinstance(value, dict):
            raise source.error(line, 'each row must be a JSON object, such as {"text": "..."}.')
        cells = {column_name(key): _as_cell(cell) for key, cell in value.items()}
        if not all(map(is_encodable, [*value, *cells.values()])):
            raise source.error(line, "a \\u escape here is half of a character. Remove or complete it.")
        yield Row(source, line, cells, {column_name(key): key for key in value})


class _Decimal(float):
    """A JSON number that remembers how it was written, since an id of 1.10 is not 1.1."""

    def __init__(self, written: str) -> None:
        self.written = written


def _as_cell(value: object) -> str:
    if isinstance(value, _Decimal):
        return value.written
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _json_values(source: Source) -> Iterator[tuple[int, object]]:
    if re.match(r"\s*\[", source.head):
        yield from ((0, value) for value in _parse_json(source, source.text(), 1))
        return
    for number, line in enumerate(source.lines(), 1):
        if line.strip() and not line.lstrip().startswith(("#", "//")):
            yield number, _parse_json(source, line.strip("\ufeff \t\n"), number)


def _parse_json(source: Source, text: str, line: int) -> list[object]:
    try:
        return json.loads(text, strict=False, parse_float=_Decimal)  # type: ignore[no-any-return]
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deeply or holds too long a number")
        line += getattr(error, "lineno", 1) - 1
        raise source.error(line, f"this is not valid JSON ({cause}). Write one object a line.") from error
