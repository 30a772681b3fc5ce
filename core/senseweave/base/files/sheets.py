"""Excel workbooks and Parquet files, as rows of text."""

import datetime
import itertools
import json
import os
import re
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

from senseweave.base import limits
from senseweave.base.errors import SenseweaveError
from senseweave.base.files.sources import Source, check_unpacking, is_encodable

Cells = Iterator[list[str]]
WORKBOOKS = (".xlsx", ".xlsm")
PARQUET = (".parquet", ".pq")
EXCEL_ROWS = 1 << 20
# It is to download nothing, and to write nothing.
DUCKDB_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",
    "threads": 1,
}


def has_sheets(source: Source) -> bool:
    return source.suffix in WORKBOOKS + PARQUET


def sheets(source: Source) -> Iterator[tuple[str, Cells]]:
    """Each sheet's name, or '' for the only one, and its rows. A Parquet file's first row is its column names."""
    with _damage(source):
        for name, rows in _workbook(source) if source.suffix in WORKBOOKS else [("", _parquet(source))]:
            yield name, _limited(source, rows)


def _limited(source: Source, rows: Cells) -> Cells:
    """Both formats store a repeated cell once, so a small file can stand for any amount of text."""
    size = 0
    with _damage(source):
        for cells in rows:
            size += len(cells) + sum(map(len, cells))
            check_unpacking(source.name, size, source.packed_size)
            yield cells


def _workbook(source: Source) -> Iterator[tuple[str, Cells]]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # they are about styles and extensions, which hold no cells
        book = openpyxl.load_workbook(source.zipped(), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        yield sheet.title if len(book.worksheets) > 1 else "", _sheet_rows(sheet)


def _sheet_rows(sheet: Any) -> Cells:
    sheet.reset_dimensions()  # some programs understate them, which would cut the table short
    for row in itertools.islice(sheet.iter_rows(), EXCEL_ROWS):
        yield [_as_shown(cell) for cell in row]


def _as_shown(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        # An id such as 007 or 7.10 is kept as a number, and its zeros in the cell's format.
        digits = re.fullmatch(r"(0+)(?:\.(0+))?", cell.number_format or "")
        if digits and round(value, len(digits[2] or "")) == value:
            return f"{value:0{len(digits[0])}.{len(digits[2] or '')}f}"
        return str(value).removesuffix(".0")
    return _as_text(value)


def _parquet(source: Source) -> Cells:
    import duckdb

    with _as_plain_file(source) as file, duckdb.connect(config=DUCKDB_SETTINGS) as database:
        database.execute("SET TimeZone = 'UTC'")
        sizes = database.execute("SELECT total_uncompressed_size FROM parquet_metadata(?)", [file]).fetchall()
        check_unpacking(source.name, sum(size for (size,) in sizes), source.packed_size)
        rows = database.execute("SELECT * FROM read_parquet(?, hive_partitioning = false)", [file])
        yield [name for name, *_ in rows.description]
        while batch := rows.fetchmany(limits.PARQUET_BATCH_ROWS):
            yield from ([_as_text(value) for value in values] for values in batch)


@contextmanager
def _as_plain_file(source: Source) -> Iterator[str]:
    """DuckDB needs a path, and takes one with *, ? or [ for a pattern."""
    path = str(source.path.absolute())
    is_itself = source.path.suffix.lower() in PARQUET and source.path.name == PurePosixPath(source.name).name
    if is_itself and is_encodable(path) and not re.search(r"[*?\[]", path):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        with source.open() as stream, open(copy := os.path.join(folder, "copy.parquet"), "wb") as file:
            while block := stream.read(1 << 20):
                check_unpacking(source.name, file.tell(), source.packed_size)
                file.write(block)
        yield copy


def _as_text(value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


@contextmanager
def _damage(source: Source) -> Iterator[None]:
    try:
        yield
    except (SenseweaveError, MemoryError, ImportError):
        raise
    except Exception as error:  # the libraries raise errors of many kinds on a damaged file
        cause = str(error).partition("\n")[0]
        raise source.error(None, f"this cannot be read as {source.suffix} ({cause}). Save it again.") from error
