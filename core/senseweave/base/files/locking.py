"""Taking turns at a result folder that several processes may rewrite."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from senseweave.base.files.staging import undo_abandoned

LOCK_FILE = ".senseweave-lock"


@contextmanager
def turn_at(folder: Path, is_shared: bool = False) -> Iterator[None]:
    """While it lasts, the folder's files are whole and stay as they are. A thread may take it again inside.

    A folder only gets a lock once somebody says that it `is_shared`.
    """
    from filelock import FileLock

    path = folder.resolve() / LOCK_FILE
    if is_shared:
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        yield
    elif is_shared or os.access(path, os.W_OK):
        with FileLock(path, is_singleton=True):
            undo_abandoned(folder)
            yield
    else:
        undo_abandoned(folder)
        yield
