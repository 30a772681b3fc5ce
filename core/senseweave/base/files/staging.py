"""Putting several files into a folder as one step, which is undone if it fails or is interrupted."""

import json
import os
import shutil
import signal
import threading
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from senseweave.base.files.results import is_inside

PATTERN = ".senseweave-*.partial"
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Staging:
    """A hidden folder that holds the `new` files, the `old` ones while they are swapped, and a journal of the swap."""

    def __init__(self, folder: Path) -> None:
        from filelock import FileLock

        self.folder = folder
        self.path = (folder if folder.exists() else folder.parent) / PATTERN.replace("*", uuid.uuid4().hex)
        self._lock = FileLock(self.path / "lock")

    def __enter__(self) -> Self:
        self.path.mkdir(parents=True)
        self._lock.acquire()
        (self.path / "new").mkdir()
        return self

    def __exit__(self, *_: object) -> None:
        with _signals_deferred():
            try:
                _undo(self.path, self.folder)
            finally:
                self._lock.release()
            shutil.rmtree(self.path, ignore_errors=True)

    def write(self, name: str, chunks: Iterable[str | bytes]) -> None:
        file = self.path / "new" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with file.open("xb") as stream:
                for chunk in chunks:
                    stream.write(chunk.encode(errors="backslashreplace") if isinstance(chunk, str) else chunk)
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            error.filename = error.filename or str(self.folder / name)
            raise

    def commit(self, names: Sequence[str], obsolete: Sequence[str]) -> None:
        """All the old files go before a new one comes, so that two results never mix."""
        if not self.folder.exists():
            (self.path / "new").rename(self.folder)
            return
        old = [name for name in dict.fromkeys([*obsolete, *names]) if os.path.lexists(self.folder / name)]
        signs_of_wholeness = [*obsolete[-1:], names[-1]]  # which must go first
        with _signals_deferred():
            (self.path / "journal").write_text(json.dumps({"old": old, "new": names}), "ascii")
            for name in sorted(old, key=lambda name: name not in signs_of_wholeness):
                _move(self.folder / name, self.path / "old" / name)
            for name in names:
                _move(self.path / "new" / name, self.folder / name)
            (self.path / "journal").unlink()
            _remove_empty_folders(self.folder, old)


def undo_abandoned(folder: Path) -> None:
    """Restore what a killed process was replacing, and clear away what it had written."""
    from filelock import FileLock, Timeout

    for path in folder.glob(PATTERN):
        if not path.is_symlink() and (path / "new").is_dir():
            with suppress(Timeout):  # its process still runs
                with FileLock(path / "lock", timeout=0):
                    _undo(path, folder)
                shutil.rmtree(path, ignore_errors=True)


def _undo(staging: Path, folder: Path) -> None:
    """Can itself be cut short and begun again."""
    try:
        journal = json.loads((staging / "journal").read_bytes())
    except (FileNotFoundError, ValueError):  # the swap is over, or never began
        return
    new, old = ([name for name in journal[part] if is_inside(folder, name)] for part in ("new", "old"))
    for name in reversed(new):
        if not (staging / "new" / name).exists() and (folder / name).exists():
            _move(folder / name, staging / "new" / name)
    _remove_empty_folders(folder, new)
    for name in old:
        if is_inside(staging, f"old/{name}") and os.path.lexists(staging / "old" / name):
            _move(staging / "old" / name, folder / name)
    (staging / "journal").unlink()


def _move(file: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    file.replace(target)


def _remove_empty_folders(folder: Path, names: Iterable[str]) -> None:
    for parent in sorted({parent for name in names for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Ctrl-C and a polite kill take effect afterwards. Only the main thread ever sees them."""
    received: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():
        for number in ENDING_SIGNALS:
            if signal.getsignal(number) is not None:
                handlers[number] = signal.signal(number, lambda number, _: received.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
