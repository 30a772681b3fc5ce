"""The disk cache: arrays under keys made of content, parameters and code."""

import io
import os
import time
import zipfile
import zlib
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from numpy.lib.format import read_array

from senseweave.base.arrays import Arrays, Floats
from senseweave.base.atomic import atomic_file
from senseweave.base.eviction import CLAIMS, cache_limit, claim, evict
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import lent_workers
from senseweave.base.row_store import stored_rows

T = TypeVar("T")

# What reading a missing, truncated or overwritten zip file can raise.
DAMAGED = (OSError, ValueError, EOFError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error)
MODELS_IN_MEMORY = 12
_in_memory: OrderedDict[tuple[Path, str], Any] = OrderedDict()
# Listing a large cache takes a while, so its size is checked once in this time, or after this share of its limit.
CHECK_SECONDS, CHECK_SHARE = 600, 0.02
_unchecked: Counter[Path] = Counter()


@dataclass(frozen=True)
class Cache:
    folder: Path

    @classmethod
    def default(cls) -> "Cache":
        from platformdirs import user_cache_path

        return cls(Path(os.environ.get("SENSEWEAVE_CACHE") or user_cache_path("senseweave")).absolute())

    def path(self, section: str, key: str) -> Path:
        return self.folder / section / f"{key}.npz"

    def load(self, section: str, key: str) -> Arrays | None:
        """A damaged entry fails its checksums, and counts as missing."""
        try:
            with zipfile.ZipFile(self.path(section, key)) as archive:
                arrays = {
                    name.removesuffix(".npy"): read_array(io.BytesIO(archive.read(name)), allow_pickle=False)
                    for name in archive.namelist()
                }
            _mark_used(self.path(section, key))
            return arrays if arrays.pop("_entries") == len(arrays) else None
        except DAMAGED:
            return None

    def store(self, section: str, key: str, arrays: Arrays) -> None:
        with self.writing(self.path(section, key)) as stream:
            np.savez(stream, allow_pickle=False, _entries=len(arrays), **arrays)

    @contextmanager
    def writing(self, entry: Path) -> Iterator[IO[bytes]]:
        self._prepare(entry.parent.name)
        with atomic_file(entry) as stream:
            yield stream
            size = stream.tell()
        self._has_grown(size)

    def hold(self, entry: Path) -> None:
        """Keep an entry from being evicted while this process runs. It is for those that a worker cannot rebuild."""
        claim(self.folder, entry)
        _mark_used(entry)

    def fetch(self, section: str, key: str, build: Callable[[], Arrays]) -> Arrays:
        """Load an entry, or build it while other processes that need it wait."""
        if (arrays := self.load(section, key)) is None:
            with self.lock(section, key):
                if (arrays := self.load(section, key)) is None:
                    self.store(section, key, arrays := build())
        return arrays

    def lock(self, section: str, key: str) -> AbstractContextManager[object]:
        from filelock import FileLock

        self._prepare(section)
        return FileLock(self.path(section, key).with_suffix(".lock"))

    def remember(self, key: str, build: Callable[[], T]) -> T:
        """Keep a model in this process, where it outlives the tasks that a worker is sent."""
        slot = (self.folder, key)
        value: T = _in_memory.pop(slot) if slot in _in_memory else build()
        _in_memory[slot] = value
        while len(_in_memory) > MODELS_IN_MEMORY:
            _in_memory.popitem(last=False)
        return value

    def rows(
        self, name: object, inputs: Sequence[T], compute: Callable[[list[T]], Floats], label: str, spread: bool = False
    ) -> list[Floats]:
        """A vector for each input, which is any JSON value. `name` must cover all else that `compute` depends on.

        With `spread`, a Dask cluster shares the work if there is one, so `compute` must be small enough to send.
        """
        workers = lent_workers.get()
        on_cluster = partial(workers.map, compute) if spread and workers and workers.scheduler else None
        self._prepare("rows")
        self.hold(entry := self.folder / "rows" / f"{digest(name)}.sqlite")
        return stored_rows(entry, inputs, on_cluster or partial(map, compute), label, self._has_grown)

    def forget(self, key: str) -> None:
        _in_memory.pop((self.folder, key), None)

    def _has_grown(self, size: int) -> None:
        limit, stamp = cache_limit(), self.folder / CLAIMS / "checked"
        _unchecked[self.folder] += size
        is_recent = stamp.exists() and stamp.stat().st_mtime > time.time() - CHECK_SECONDS
        if not is_recent or _unchecked[self.folder] > CHECK_SHARE * limit:
            del _unchecked[self.folder]
            self._prepare(CLAIMS)
            stamp.touch()
            evict(self.folder, limit)

    def _prepare(self, section: str) -> None:
        # The cache holds the user's texts, so other accounts may not read it.
        (self.folder / section).mkdir(mode=0o700, parents=True, exist_ok=True)


def _mark_used(entry: Path) -> None:
    """Many file systems keep no time of access."""
    with suppress(OSError):
        os.utime(entry)
