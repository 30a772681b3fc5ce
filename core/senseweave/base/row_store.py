"""A cache of one vector for each input, for models too slow to see a text twice."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.errors import SenseweaveError
from senseweave.base.feedback import progress
from senseweave.base.fingerprint import digest

T = TypeVar("T")

BATCH = 256


def stored_rows(
    path: Path,
    inputs: Sequence[T],
    compute: Callable[[list[list[T]]], Iterable[Floats]],
    label: str,
    has_grown: Callable[[int], None],
) -> list[Floats]:
    """`compute` is given batches of the inputs that have no row yet, and each batch that it yields is kept at once."""
    keys = [digest(each) for each in inputs]
    rows = _read(path, set(keys))
    missing = {key: each for key, each in zip(keys, inputs, strict=True) if key not in rows}
    # A model is quickest on texts of one length.
    in_order = sorted(missing, key=lambda key: (len(repr(missing[key])), key))
    batches = [in_order[start : start + BATCH] for start in range(0, len(in_order), BATCH)]

    def computed() -> Iterator[tuple[str, Floats]]:
        for names, found in zip(batches, compute([[missing[key] for key in batch] for batch in batches]), strict=True):
            fresh = dict(zip(names, np.asarray(found, dtype="<f4"), strict=True))
            _write(path, fresh)
            has_grown(sum(row.nbytes for row in fresh.values()))
            yield from fresh.items()

    if missing:
        rows.update(progress(computed(), label, len(missing), "texts"))
    return [rows[key] for key in keys]


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=600)
    try:
        connection.execute("CREATE TABLE IF NOT EXISTS rows (key TEXT PRIMARY KEY, checksum INTEGER, vector BLOB)")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _read(path: Path, keys: Iterable[str]) -> dict[str, Floats]:
    """Whatever is damaged counts as missing."""
    rows: dict[str, Floats] = {}
    with suppress(sqlite3.DatabaseError), closing(_connect(path)) as connection:
        for key in keys:
            for checksum, vector in connection.execute("SELECT checksum, vector FROM rows WHERE key = ?", [key]):
                if isinstance(vector, bytes) and checksum == zlib.crc32(key.encode() + vector):
                    rows[key] = np.frombuffer(vector, dtype="<f4")
    return rows


def _write(path: Path, rows: dict[str, Floats]) -> None:
    values = [(key, zlib.crc32(key.encode() + row.tobytes()), row.tobytes()) for key, row in rows.items()]
    try:
        with closing(_connect(path)) as connection, connection:
            connection.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?, ?)", values)
    except sqlite3.OperationalError as error:
        raise SenseweaveError(f"{path}: {error}. Check the cache folder's permissions and free space.") from error
    except sqlite3.DatabaseError:
        path.unlink(missing_ok=True)  # damaged; the next batch starts a new file
