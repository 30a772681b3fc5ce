"""Which files in the data folder were downloaded. It may also hold the user's own, which are never removed."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from senseweave.base.files.results import is_inside

RECORDS = ".downloaded"


def record_download(folder: Path, name: str, paths: Sequence[str]) -> None:
    """`paths` are files and folders that have just been put there."""
    found = [file for path in paths for file in (folder / path, *(folder / path).rglob("*")) if file.is_file()]
    (folder / RECORDS).mkdir(exist_ok=True)
    stamps = {file.relative_to(folder).as_posix(): _stamp(file) for file in found}
    (folder / RECORDS / f"{name}.json").write_text(json.dumps(stamps), "ascii")


def downloaded_files(folder: Path) -> Iterator[Path]:
    for record in sorted((folder / RECORDS).glob("*.json")):
        yield from _untouched(folder, record)


def remove_downloaded(folder: Path) -> int:
    """Returns the bytes freed."""
    freed = 0
    for record in sorted((folder / RECORDS).glob("*.json")):
        for file in _untouched(folder, record):
            freed += file.stat().st_size
            file.unlink()
            with suppress(OSError):  # at the first that is not empty
                for parent in file.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()
            record.unlink(missing_ok=True)
    return freed


def _untouched(folder: Path, record: Path) -> list[Path]:
    """A data set in which the user has changed a file is theirs, and stays whole."""
    with suppress(OSError, ValueError, AttributeError):
        stamps = json.loads(record.read_bytes())
        if all(is_inside(folder, name) and _stamp(folder / name) == stamp for name, stamp in stamps.items()):
            return [folder / name for name in stamps]
    return []


def _stamp(file: Path) -> list[int]:
    return [file.stat().st_size, file.stat().st_mtime_ns]
