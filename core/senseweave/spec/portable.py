"""Rewriting a resolved spec so that it holds no path of this machine."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from senseweave.components.registry import registry
from senseweave.data.benchmark import Benchmark, data_folder
from senseweave.spec.components import DATA_VARIABLE
from senseweave.spec.in_memory import was_in_memory

# These hold the user's own words, which may look like paths.
NOT_PATHS = ("words", "where", "split", "plugins")


class Portable:
    """Benchmarks go by name, the data folder by its variable, and other paths start from the result's folder."""

    def __init__(self, spec: Mapping[str, Any], folder: Path) -> None:
        self._folder, self._data = Path(os.path.abspath(folder)), data_folder()
        self._names = {
            self._data / path: cls.name
            for cls in registry().classes(Benchmark)
            for path in (cls.gold, cls.path)
            if path
        }
        self.copies: dict[str, bytes] = {}
        """Inputs that were Python objects, under the names that they must have in the folder."""
        self.spec: dict[str, Any] = self._rewritten(spec, "")

    def _rewritten(self, value: Any, key: str) -> Any:
        if key in NOT_PATHS:
            return value
        if isinstance(value, Mapping):
            # The provenance lists hashes by path.
            return {
                self._path(name) if key == "data" and _is_path(name) else name: self._rewritten(child, name)
                for name, child in value.items()
            }
        if isinstance(value, list):
            return [self._rewritten(item, key) for item in value]
        if not _is_path(value):
            return value
        if key in ("path", "background", "gold") and Path(value) in self._names:
            return self._names[Path(value)]
        return self._path(value)

    def _path(self, text: str) -> str:
        path = Path(text)
        if was_in_memory(path):
            name = f"inputs/{path.parent.name}/{path.name}"
            self.copies[name] = path.read_bytes()
            return name
        if path.is_relative_to(self._data) and not self._folder.is_relative_to(self._data):
            return f"{DATA_VARIABLE}/{path.relative_to(self._data).as_posix()}"
        try:
            return Path(os.path.relpath(path, self._folder)).as_posix()
        except ValueError:  # it is on another drive
            return text


def _is_path(value: object) -> bool:
    return isinstance(value, str) and os.path.isabs(value) and os.path.exists(value)
