"""Where work is cached and who does it. Neither changes a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from senseweave.base.cache import Cache
from senseweave.base.parallel import Workers

StrPath = str | PathLike[str]
Paths = StrPath | Sequence[StrPath]


@dataclass(frozen=True)
class Runtime:
    """`cache` is a folder, `jobs` a number of processes, and `scheduler` a Dask address."""

    cache: StrPath | None = None
    jobs: int | None = None
    scheduler: str | None = None

    @property
    def store(self) -> Cache:
        return Cache(Path(self.cache).absolute()) if self.cache else Cache.default()

    @property
    def workers(self) -> Workers:
        return Workers(self.jobs, self.scheduler)
