"""The disk cache: arrays under keys made of content, parameters and code."""

import os
import zipfile
import zlib
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from senseweave.base.arrays import Arrays, Floats
from senseweave.base.atomic import atomic_file
from senseweave.base.fingerprint import digest
from senseweave.base.row_store import stored_rows

T = TypeVar("T")

# What reading a missing, truncated or overwritten zip file can raise.
DAMAGED = (OSError, ValueError, EOFError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error)
MODELS_IN_MEMORY = 12
_in_memory: OrderedDict[tuple[Path, str], Any] = OrderedDict()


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
            with self.path(section, key).open("rb") as stream, zipfile.ZipFile(stream) as archive:
                if archive.testzip():
                    return None
                stream.seek(0)
                arrays = dict(np.load(stream, allow_pickle=False))
                return arrays if arrays.pop("_entries") == len(arrays) else None
        except DAMAGED:
            return None

    def store(self, section: str, key: str, arrays: Arrays) -> None:
        self._prepare(section)
        with atomic_file(self.path(section, key)) as stream:
            np.savez(stream, allow_pickle=False, _entries=len(arrays), **arrays)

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

    def rows(self, name: object, inputs: Sequence[T], compute: Callable[[list[T]], Floats], label: str) -> list[Floats]:
        """A vector for each input, which is any JSON value. `name` must cover all else that `compute` depends on."""
        self._prepare("rows")
        return stored_rows(self.folder / "rows" / f"{digest(name)}.sqlite", inputs, compute, label)

    def forget(self, key: str) -> None:
        _in_memory.pop((self.folder, key), None)

    def _prepare(self, section: str) -> None:
        # The cache holds the user's texts, so other accounts may not read it.
        (self.folder / section).mkdir(mode=0o700, parents=True, exist_ok=True)
