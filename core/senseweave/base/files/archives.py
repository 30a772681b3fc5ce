"""Copying chosen members out of an archive."""

import shutil
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from senseweave.base.errors import InputError
from senseweave.base.files.sources import sources


def copy_members(archive: Path, folders: Mapping[str, Path]) -> None:
    """Copy each member whose name ends as a pattern does into that pattern's folder, under the matched ending."""
    unmatched = set(folders)
    for source in sources(archive):
        name = PurePosixPath(source.name)
        for pattern, folder in folders.items():
            ending = name.parts[-len(PurePosixPath(pattern).parts) :]
            # A name must not lead out of the folder on any system.
            is_safe = not any(part == ".." or "\\" in part or ":" in part for part in ending)
            if is_safe and name.match(pattern):
                target = folder.joinpath(*ending)
                target.parent.mkdir(parents=True, exist_ok=True)
                with source.opener() as stream, target.open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
                unmatched.discard(pattern)
    if unmatched:
        raise InputError(
            f"{archive.name}: nothing in this download matches {min(unmatched)}. It may have been changed."
        )
