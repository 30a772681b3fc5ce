"""Showing and clearing the cache."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from senseweave.base.eviction import cache_limit, entries, evict, size_in_bytes
from senseweave.base.runtime import Runtime, StrPath
from senseweave.data.benchmark import data_folder
from senseweave.data.downloaded import downloaded_files, remove_downloaded


@dataclass(frozen=True, repr=False)
class CacheInfo:
    """Sizes are in bytes."""

    folder: Path
    limit: int
    sections: dict[str, int]
    """The size of each kind of entry, the largest first."""
    data_folder: Path
    data_size: int
    """That of the data sets that senseweave has downloaded. They do not count towards the limit."""

    @property
    def size(self) -> int:
        return sum(self.sections.values())

    def __repr__(self) -> str:
        lines = [f"{self.folder}: {readable_size(self.size)}, of at most {readable_size(self.limit)}"]
        lines += [f"  {name:<14}{readable_size(size):>9}" for name, size in self.sections.items()]
        if self.data_size:
            lines.append(f"{self.data_folder}: {readable_size(self.data_size)} of downloaded data sets")
        return "\n".join(lines)


def cache_info(cache: StrPath | None = None) -> CacheInfo:
    """What a cache folder holds. By default it is the one that commands use."""
    folder, sections = Runtime(cache).store.folder, Counter[str]()
    for entry in entries(folder):
        sections[entry.path.parent.name] += entry.size
    data_size = sum(file.stat().st_size for file in downloaded_files(data_folder()))
    return CacheInfo(folder, cache_limit(), dict(sections.most_common()), data_folder(), data_size)


def clear_cache(cache: StrPath | None = None, *, keep: int | str = 0, data: bool = False) -> int:
    """Empty the cache, but for what a running process needs, and return how many bytes that freed.

    `keep` is a size, such as "2GB", up to which the entries that were used last are kept. With `data`, downloaded
    data sets go too.
    """
    gone = evict(Runtime(cache).store.folder, size_in_bytes(str(keep), "keep"))
    return sum(entry.size for entry in gone) + (remove_downloaded(data_folder()) if data else 0)


def readable_size(size: int) -> str:
    for unit, factor in (("TB", 10**12), ("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= factor:
            return f"{size / factor:.1f} {unit}"
    return f"{size} B"
