"""Excel workbooks and Parquet files, as rows of text."""

import datetime
import itertools
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from senseweave.base import limits
from senseweave.base.errors import SenseweaveError
from senseweave.base.files.sources import Source, check_unpacking

Cells = Iterator[list[str]]
WORKBOOKS = (".xlsx", ".xlsm")
PARQUET = (".parquet", ".pq")
EXCEL_ROWS = 1 << 20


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
    from pyarrow import parquet

    with source.open() as stream:
        file = parquet.ParquetFile(stream)
        yield list(file.schema_arrow.names)
        sizes = [file.metadata.row_group(number).total_byte_size for number in range(file.num_row_groups)]
        check_unpacking(source.name, sum(sizes), source.packed_size)
        for batch in file.iter_batches(limits.PARQUET_BATCH_ROWS, use_threads=False):
            for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield [_as_text(value) for value in values]


def _as_text(value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, list | dict):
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
