"""The files in a folder that may hold data, and the reason for passing over each of the others."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from senseweave.base.files.encodings import readable_name
from senseweave.base.files.results import MANIFEST, result_files

PassOver = Callable[[str, str], None]
"""Is told a file's name, and why it is not read."""
NOT_DATA = re.compile(r"(readme|licen[cs]e|copying|changes|changelog)(\.(txt|md|html))?", re.IGNORECASE)
HIDDEN = re.compile(r"\.(?!\.$).+|~\$.*|__MACOSX|thumbs\.db|desktop\.ini", re.IGNORECASE)
EARLIER_RESULT = "they belong to an earlier result"


def reason_to_pass_over(name: str) -> str:
    """Judging by the name alone, or '' if there is none."""
    parts = PurePosixPath(name).parts
    if any(HIDDEN.fullmatch(part) for part in parts):
        return "they are hidden"
    return "they are named as READMEs or licences" if parts and NOT_DATA.fullmatch(parts[-1]) else ""


def folder_files(folder: Path, pass_over: PassOver | None = None) -> Iterator[tuple[str, Path]]:
    """Each file, with its name inside the folder. Links are followed, but nothing comes twice."""
    seen = {folder.resolve()}

    def walk(parent: Path, prefix: str) -> Iterator[tuple[str, Path]]:
        results = {parent / name for name in result_files(parent)}
        earlier.update(results)
        for path in sorted(parent.iterdir()):
            name = prefix + readable_name(path.name)
            if path.name == MANIFEST:
                continue
            if reason := _obstacle(path, name, seen, earlier):
                if pass_over:
                    pass_over(name, reason)
            elif path.is_dir():
                seen.add(path.resolve())
                yield from walk(path, f"{name}/")
            else:
                seen.add(path.resolve())
                yield name, path

    earlier: set[Path] = set()
    return walk(folder, "")


def _obstacle(path: Path, name: str, seen: set[Path], earlier: set[Path]) -> str:
    if path in earlier:
        return EARLIER_RESULT
    is_folder = os.path.isdir(path)
    if reason := reason_to_pass_over(f"{name}/file" if is_folder else name):
        return reason
    if not (is_folder or os.path.isfile(path)):
        return "they are broken links, pipes or devices"
    if not os.access(path, os.R_OK | os.X_OK if is_folder else os.R_OK):
        return "you have no permission to read them"
    return "they are read under another name" if path.resolve() in seen else ""
