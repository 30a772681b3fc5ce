"""Writing results so that nothing half-written or unasked replaces a user's file."""

import csv
import io
import itertools
import os
import re
import shutil
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from senseweave.base.atomic import atomic_file
from senseweave.base.errors import SenseweaveError, first_few

T = TypeVar("T")
Content = str | bytes | Iterable[str]

# Columns that change how a result is read back as a key.
MEANINGFUL = ("system", "memberships", "novelty")
FORMULA = re.compile(r"'*\s*[=+\-@]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?(e[+-]?\d+)?")


def check_free(folder: Path, names: Iterable[str], overwrite: bool) -> None:
    """Refuse, before any work is done, a folder in which results would replace files."""
    if folder.exists() and not folder.is_dir():
        raise SenseweaveError(f"{folder}: this is a file, but results go in a folder. Choose another name.")
    taken = [name for name in names if os.path.lexists(folder / name)]
    if taken and not overwrite:
        raise SenseweaveError(f"{folder} already holds {first_few(taken)}. Choose another place, or pass --overwrite.")


def write_folder(folder: Path, files: Mapping[str, Content], overwrite: bool = False) -> None:
    """Write all the files aside first. A new folder then appears in one step.

    In an existing folder, the old files go before the new ones come, so that two results never mix,
    and the last file of `files` is only there while the others are whole.
    """
    check_free(folder, files, overwrite)
    existed = folder.exists()
    staging = (folder if existed else folder.parent) / f".senseweave-{uuid.uuid4().hex}.partial"
    try:
        for name, content in files.items():
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            with atomic_file(staging / name) as stream:
                for chunk in [content] if isinstance(content, str | bytes) else content:
                    stream.write(chunk.encode() if isinstance(chunk, str) else chunk)
                stream.flush()
                os.fsync(stream.fileno())
        if not existed:
            staging.rename(folder)
            return
        check_free(folder, files, overwrite)
        for name in reversed(list(files)):
            (folder / name).unlink(missing_ok=True)
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(folder / name)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def table_text(rows: Iterable[Mapping[str, object]], separator: str = ",", columns: Sequence[str] = ()) -> str:
    """CSV or TSV in which no cell is a formula to a spreadsheet. Columns are found if not given."""
    if not columns:
        rows = list(rows)
        columns = list(dict.fromkeys(column for row in rows for column in row))
    return "".join(table_chunks(rows, separator, columns))


def table_chunks(rows: Iterable[Mapping[str, object]], separator: str, columns: Sequence[str]) -> Iterator[str]:
    lines = itertools.chain(
        [list(map(_cell, columns))], ([_cell(row.get(column)) for column in columns] for row in rows)
    )
    while batch := list(itertools.islice(lines, 10_000)):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(batch)
        yield text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if value != value else f"{value:.6g}" if 0 < abs(value) < 1e-3 else round(value, 6)
    if isinstance(value, str):
        value = value.replace("\r", "\n")  # the csv module would leave a carriage return unquoted
        return f"'{value}" if FORMULA.match(value) and not NUMBER.fullmatch(value) else value
    return value


def unescaped(cell: str) -> str:
    """A cell as it was before `table_text` guarded it."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def carried(extra: Mapping[str, T], taken: Collection[str]) -> dict[str, T]:
    """The input's other columns, renamed where they would clash with those of the output."""
    renamed = {}
    for name, value in extra.items():
        while name.lower() in taken or name.lower() in MEANINGFUL or name in renamed:
            name = f"input_{name}"
        renamed[name] = value
    return renamed
