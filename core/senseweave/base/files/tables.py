"""Tables as people save them: any common separator, a title above the header, or JSON Lines."""

import csv
import itertools
import json
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from senseweave.base import limits
from senseweave.base.errors import InputError, first_few
from senseweave.base.files.sources import Source, is_encodable

SEPARATORS = "\t,;|"
HEADER_SEARCH_LINES = 50
QUOTING_SAMPLE_LINES = 200_000
WHOLE_NUMBER = re.compile(r"(\d+|\d{1,3}(?:[,.' ]\d{3})+)(?:[.,]0{1,2})?")
EMPTY_NUMBERS = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}


@dataclass(frozen=True)
class Row:
    """Cells under their column names, which are in lower case, with `headings` as they were typed."""

    source: Source
    line: int
    cells: dict[str, str]
    headings: dict[str, str]

    @property
    def place(self) -> str:
        return self.source.at(self.line)

    def __getitem__(self, column: str) -> str:
        """The cell without surrounding space, or '' if there is no such column."""
        return self.cells.get(column, "").strip()

    def label(self, column: str) -> str:
        """A name or an id. Spreadsheets and data frames write 12 as 12.0, and some systems take accents apart."""
        cell = self[column]
        if number := re.fullmatch(r"(\d{1,15})(?:\.0)?", cell):
            return unicodedata.normalize("NFKC", number[1])
        return unicodedata.normalize("NFC", cell)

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


def column_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", heading).strip("\ufeff \t\n\"'").lower())


def has_columns(source: Source, columns: Collection[str]) -> bool:
    """Whether the file is a table with these columns."""
    if is_json(source):
        keys = re.findall(r'"([^"\\]{1,50})"\s*:', source.head)
        return set(columns) <= set(map(column_name, keys))
    return _find_header(source, columns) is not None


def is_json(source: Source) -> bool:
    return re.match(r'(?:\s*+(?:#|//).*+)*+\s*(\[\s*)?\{\s*"', source.head) is not None


def read_table(source: Source, columns: Collection[str]) -> Iterator[Row]:
    """The rows of a table that must have these columns."""
    return _json_rows(source) if is_json(source) else _delimited_rows(source, columns)


def _find_header(source: Source, columns: Collection[str]) -> tuple[int, str] | None:
    """The number of lines above the header, and the separator."""
    for skipped, (line, folded) in enumerate(_first_lines(source.head)):
        if all(column.partition("_")[0] in folded for column in columns):
            for separator in sorted(SEPARATORS, key=line.count, reverse=True):
                if set(columns) <= set(map(column_name, line.split(separator))):
                    return skipped, separator
    return None


@lru_cache(maxsize=1)  # every table reader asks about the same file in turn
def _first_lines(head: str) -> list[tuple[str, str]]:
    lines = head.split("\n", HEADER_SEARCH_LINES)[:HEADER_SEARCH_LINES]
    return [(line, unicodedata.normalize("NFKC", line).lower()) for line in lines]


def _delimited_rows(source: Source, columns: Collection[str]) -> Iterator[Row]:
    if not (found := _find_header(source, columns)):
        first = source.head.strip().partition("\n")[0][:80]
        raise source.error(1, f"no header names the columns {first_few(columns)}. The file begins: {first!r}")
    skipped, separator = found
    rows = _split_rows(source, skipped, separator)
    line, typed = next(rows)
    names = [column_name(heading) for heading in typed]
    for name in names:
        if name and names.count(name) > 1:
            raise source.error(line, f"two columns are named '{name}'. Rename one.")
    headings = {name or f"column_{n}": typed[n - 1].strip() or f"column_{n}" for n, name in enumerate(names, 1)}
    for line, cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        is_comment = len(filled) == 1 and cells[0].startswith("#")
        if not filled or is_comment or cells == typed:
            continue
        if any(cell.strip() for cell in cells[len(names) :]):
            raise source.error(
                line,
                f"this row has {len(cells)} cells but the header has {len(names)}. "
                f"Put quotation marks around a text that contains {separator!r}.",
            )
        named = zip(headings, names, itertools.chain(cells, itertools.repeat("")), strict=False)
        yield Row(source, line, {key: cell for key, name, cell in named if name or cell}, headings)


def _split_rows(source: Source, skipped: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    def lines() -> Iterator[str]:
        return itertools.islice(source.lines(), skipped, None)

    csv.field_size_limit(limits.LINE_CHARACTERS)
    sample = list(itertools.islice(lines(), QUOTING_SAMPLE_LINES if separator == "\t" else 1))
    literal = separator == "\t" and _quotes_are_literal(sample)
    reader = csv.reader(
        lines(),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=separator != "\t" and f"{separator} " in sample[0],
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


def _quotes_are_literal(lines: list[str]) -> bool:
    """Spreadsheets quote the cells of a TSV file, but most programs write the text as it is."""
    if lines[0].startswith('"'):
        return False
    text = "".join(lines)
    quoted_cell = re.compile(r'(?<![^\t\n])"((?:[^"]++|"")*+)"(?![^\t\n])')
    quoted = quoted_cell.findall(text)
    if not quoted or '"' in quoted_cell.sub("", text):
        return True
    tabs = lines[0].count("\t")
    if any(cell.count("\t") >= max(tabs, 1) and "\n" in cell for cell in quoted):
        return True  # such a "cell" would swallow whole rows
    needed = any(re.search(r'["\t\n]', cell) for cell in quoted)
    return not (needed or all("," in cell for cell in quoted) or len(quoted) >= len(lines) - 1)


def _json_rows(source: Source) -> Iterator[Row]:
    for line, value in _json_values(source):
        if not isinstance(value, dict):
            raise source.error(line, 'each row must be a JSON object, such as {"text": "..."}.')
        cells = {column_name(key): _as_cell(cell) for key, cell in value.items()}
        if not all(map(is_encodable, [*value, *cells.values()])):
            raise source.error(line, "a \\u escape here is half of a character. Remove or complete it.")
        yield Row(source, line, cells, {column_name(key): key for key in value})


def _as_cell(value: object) -> str:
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
        return json.loads(text, strict=False)  # type: ignore[no-any-return]
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deeply or holds too long a number")
        line += getattr(error, "lineno", 1) - 1
        raise source.error(line, f"this is not valid JSON ({cause}). Write one object a line.") from error
