"""The kind of plugin that describes a public data set, so that a spec can name it."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from senseweave.base.files.archives import copy_members
from senseweave.components.component import Component


class Download(NamedTuple):
    url: str
    places: Mapping[str, str] = {}
    """For an archive: patterns that the ends of its members' names match, each with the folder for those ends."""
    to: str | None = None
    """For a file that is kept whole: its path."""
    sha256: str | None = None

    @property
    def file_name(self) -> str:
        return self.url.partition("?")[0].rpartition("/")[2]


class Benchmark(Component):
    """A public data set. Its paths are relative to the data folder."""

    kind = "benchmark"
    language: ClassVar[str]
    licence: ClassVar[str]
    citation: ClassVar[str]
    path: ClassVar[str]
    gold: ClassVar[str | None] = None
    """A key file, if the gold senses are kept apart."""
    extras: ClassVar[Sequence[str]] = ()
    """Other files or folders that belong to it."""
    protocol: ClassVar[str] = "thesis"
    downloads: ClassVar[Sequence[Download]]
    checksum: ClassVar[str]
    """That of the unpacked files, as `senseweave data list --check` prints it."""
    may_differ: ClassVar[str] = ""
    """Why a download need not match the checksum, if the publisher has no fixed release of these very files."""

    def build(self, files: Sequence[Path], folder: Path) -> None:
        """From a file for each download, write the data set's paths under `folder`."""
        for download, file in zip(self.downloads, files, strict=True):
            if download.to:
                (folder / download.to).parent.mkdir(parents=True, exist_ok=True)
                file.replace(folder / download.to)
            else:
                copy_members(file, {pattern: folder / place for pattern, place in download.places.items()})

    def paths(self) -> list[str]:
        return [path for path in (self.path, self.gold, *self.extras) if path]

    def is_in(self, folder: Path) -> bool:
        return all((folder / path).exists() for path in (self.path, self.gold) if path)


def data_folder() -> Path:
    """$SENSEWEAVE_DATA, or else a folder among the user's application data."""
    from platformdirs import user_data_path

    return Path(os.path.abspath(os.environ.get("SENSEWEAVE_DATA") or user_data_path("senseweave") / "data"))
