"""Writing results so that nothing half-written or unasked replaces a user's file."""

import csv
import itertools
import os
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from senseweave.base.errors import SenseweaveError, first_few
from senseweave.base.files.results import MANIFEST, is_result, manifest_text, result_files
from senseweave.base.files.staging import Staging, undo_abandoned

T = TypeVar("T")
Content = str | bytes | Iterable[str]

# Columns that change how a result is read back as a key.
MEANINGFUL = ("system", "memberships", "novelty")
FORMULA = re.compile(r"'*\s*[=+\-@]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?(e[+-]?\d+)?")


def check_free(folder: Path, names: Iterable[str], overwrite: bool) -> None:
    """Refuse, before any work is done, a folder that cannot be written, or in which results would replace files."""
    names = list(names)
    _check_writable(folder)
    undo_abandoned(folder)
    taken = [name for name in names if os.path.lexists(folder / name)]
    if is_result(names):
        taken = list(dict.fromkeys(taken + result_files(folder)))
    if taken and not overwrite:
        raise SenseweaveError(f"{folder} already holds {first_few(taken)}. Choose another place, or pass --overwrite.")


def _check_writable(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise SenseweaveError(f"{nearest}: this is a file, but results go in a folder. Choose another name.")
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise SenseweaveError(
            f"{folder}: nothing can be written here ({error.strerror}). Choose another place."
        ) from error


def write_folder(folder: Path, files: Mapping[str, Content], overwrite: bool = False, kept: Sequence[str] = ()) -> None:
    """Write all the files or none. A result replaces the whole of an earlier one, and no other file.

    The last file of `files` is only there while the others are whole. `kept` names files of the earlier result that
    stay, as part of this one.
    """
    check_free(folder, files, overwrite)
    for name in files:
        if (folder / name).is_dir():
            raise SenseweaveError(f"{folder / name}: this is a folder, but a file of that name is due. Move it.")
    contents = {MANIFEST: manifest_text([*files, *kept]), **files} if is_result(files) else files
    with Staging(folder) as staging:
        for name, content in contents.items():
            staging.write(name, [content] if isinstance(content, str | bytes) else content)
        check_free(folder, files, overwrite)
        earlier = result_files(folder) if is_result(files) else []
        staging.commit(list(contents), obsolete=[name for name in earlier if name not in kept])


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
    writer = csv.writer(_Line(), delimiter=separator)
    while batch := list(itertools.islice(lines, 10_000)):
        yield "".join(map(writer.writerow, batch))


class _Line:
    """The csv module only quotes a carriage return if lines end in one, so they are written so and then cut."""

    def write(self, line: str) -> str:
        return line.removesuffix("\r\n") + "\n"


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if value != value else f"{value:.6g}" if 0 < abs(value) < 1e-3 else round(value, 6)
    if isinstance(value, str):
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
