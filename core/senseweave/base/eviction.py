"""Keeping the cache within its limit, while other processes use it, and without touching a file that is not its own."""

import os
import re
import sqlite3
import time
import uuid
import zipfile
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from senseweave.base.errors import SpecError

DEFAULT_LIMIT = "10GB"
UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12}
ENTRY = re.compile(r"[0-9a-f]{32,64}\.(npz|sqlite)")
HALF_WRITTEN = re.compile(rf"\.{ENTRY.pattern}\.[0-9a-f]{{32}}\.partial")
CLAIM = re.compile(r"[0-9a-f]{32}\.claims")
CLAIMS = ".in-use"
ABANDONED_SECONDS = 24 * 3600
FOLDERS_CLAIMED = 16  # each takes an open file

_claims: OrderedDict[tuple[int, Path], "_Claims"] = OrderedDict()


class Stored(NamedTuple):
    used: float
    size: int
    path: Path


def cache_limit() -> int:
    """In bytes."""
    return size_in_bytes(os.environ.get("SENSEWEAVE_CACHE_LIMIT") or DEFAULT_LIMIT, "SENSEWEAVE_CACHE_LIMIT")


def size_in_bytes(size: str, name: str) -> int:
    if not (match := re.fullmatch(r"(\d{1,18}(?:\.\d{1,9})?) ?([kmgt]?)b?", size.strip().lower())):
        raise SpecError(f"{name} is '{size}'. It must be a size such as 500MB or 20GB.")
    return int(float(match[1]) * UNITS[match[2]])


def entries(folder: Path) -> list[Stored]:
    return [each for each in _files(folder, ENTRY) if _is_ours(each.path)]


def claim(folder: Path, entry: Path) -> None:
    """Keep any process from evicting an entry, which need not exist yet, for as long as this one runs."""
    slot = os.getpid(), folder
    if slot not in _claims or not _claims[slot].file.exists():
        _claims[slot] = _Claims(folder)
    _claims.move_to_end(slot)
    _claims[slot].add(entry)
    while len(_claims) > FOLDERS_CLAIMED:
        _claims.popitem(last=False)[1].lock.release(force=True)


def evict(folder: Path, limit: int) -> list[Stored]:
    """Remove the entries that were used longest ago until the others fit, and return them. Claimed ones stay."""
    for file in _files(folder, HALF_WRITTEN):
        if file.used < time.time() - ABANDONED_SECONDS:
            _removed(file.path)
    if sum(each.size for each in _files(folder, ENTRY)) <= limit:
        _claimed(folder)
        return []
    oldest_first, gone = sorted(entries(folder)), []
    excess = sum(each.size for each in oldest_first) - limit
    with _lock(folder / CLAIMS / "lock"):
        claimed = _claimed(folder)
        for each in oldest_first:
            if excess > 0 and _name(each.path) not in claimed and _removed(each.path):
                gone.append(each)
                excess -= each.size
                _remove_companions(each.path)
    return gone


class _Claims:
    """A process's list of entries. It counts while the process holds its lock, which ends with a crash too."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / CLAIMS / f"{uuid.uuid4().hex}.claims"
        self.lock = _lock(self.file.with_suffix(".lock"))
        self.lock.acquire()
        self.file.touch()
        self._names: set[str] = set()

    def add(self, entry: Path) -> None:
        if _name(entry) not in self._names:
            with _lock(self.file.with_name("lock")), self.file.open("a", encoding="utf-8") as lines:
                print(_name(entry), file=lines)
            self._names.add(_name(entry))


def _claimed(folder: Path) -> set[str]:
    """The lists of processes that have ended are cleared away."""
    from filelock import Timeout

    names: set[str] = set()
    for file in (folder / CLAIMS).glob("*.claims"):
        if CLAIM.fullmatch(file.name):
            try:
                with _lock(file.with_suffix(".lock")).acquire(timeout=0):
                    _removed(file)
                _removed(file.with_suffix(".lock"))
            except Timeout:
                with suppress(FileNotFoundError):
                    names.update(file.read_text("utf-8").splitlines())
    return names


def _lock(file: Path) -> Any:
    from filelock import FileLock

    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(file, thread_local=False)


def _name(entry: Path) -> str:
    return f"{entry.parent.name}/{entry.name}"


def _files(folder: Path, pattern: re.Pattern[str]) -> Iterator[Stored]:
    """Those in the folder's sections. No link is followed."""
    for section in _listed(folder):
        for file in _listed(section.path) if section.is_dir(follow_symlinks=False) else ():
            if pattern.fullmatch(file.name) and file.is_file(follow_symlinks=False):
                with suppress(FileNotFoundError):
                    yield Stored(file.stat().st_mtime, file.stat().st_size, Path(file.path))


def _listed(folder: Path | str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(os.fspath(folder)))
    except OSError:
        return []


def _is_ours(entry: Path) -> bool:
    """The user may have named a folder that holds other things, so the name of a file is not enough."""
    try:
        if entry.suffix == ".npz":
            with zipfile.ZipFile(entry) as archive:
                names = set(archive.namelist())
            return "_entries.npy" in names or {"contents", "0/sentences"} <= names
        with closing(sqlite3.connect(f"{entry.absolute().as_uri()}?immutable=1", uri=True)) as connection:
            connection.execute("SELECT key, checksum, vector FROM rows LIMIT 0")
        return True
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile, sqlite3.Error):
        return False


def _remove_companions(entry: Path) -> None:
    """At worst, two processes then build the same entry at once, which is safe."""
    if entry.suffix == ".sqlite":
        _removed(entry.with_suffix(".sqlite-journal"))
    with suppress(OSError):
        if entry.with_suffix(".lock").stat().st_size == 0:
            entry.with_suffix(".lock").unlink()


def _removed(file: Path) -> bool:
    try:
        file.unlink()
    except OSError:  # another process was quicker, or on Windows has it open
        return False
    return True
