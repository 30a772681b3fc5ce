"""Which of a folder's files belong to a result that was saved there."""

import json
from collections.abc import Collection
from pathlib import Path, PurePosixPath

MANIFEST = ".senseweave-files.json"
# What tells a result from a lone file that is written beside one, such as an export.
SIGNS = ("assignments.tsv", "report.html")
# For results that have no manifest: a file that only that kind of result has, and patterns for the others.
UNLISTED = {
    "result.json.gz": "assignments.tsv senses.csv candidates.csv changes.csv shares.csv undecided.tsv decisions.csv "
    "missing-entries.txt",
    "contributions.csv": "assignments.tsv scores.csv scores.md scores.tex comparisons.csv per-word.csv per-pos.csv "
    "spec.resolved.yaml",
    "thesaurus.tsv": "nouns.tsv scores.csv dendrograms/[0-9]*-*.svg dendrograms/[0-9]*-*.pdf spec.resolved.yaml",
}


def is_result(names: Collection[str]) -> bool:
    return any(sign in names for sign in SIGNS)


def manifest_text(names: Collection[str]) -> str:
    return json.dumps({"files": list(names)}, ensure_ascii=False, indent=1) + "\n"


def result_files(folder: Path) -> list[str]:
    """The names of those that are still there, in the order of their writing."""
    names = _listed(folder) or _unlisted(folder)
    return [name for name in names if is_inside(folder, name) and (folder / name).is_file()]


def is_inside(folder: Path, name: object) -> bool:
    """A list of names may come with someone else's folder, and must not lead out of it."""
    if not isinstance(name, str) or "\0" in name or ".." in PurePosixPath(name).parts:
        return False
    return (folder / name).parent.resolve().is_relative_to(folder.resolve())


def _listed(folder: Path) -> list[str]:
    try:
        return list(json.loads((folder / MANIFEST).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return []


def _unlisted(folder: Path) -> list[str]:
    for sign, patterns in UNLISTED.items():
        is_finished = sign == "result.json.gz" or (folder / "spec.resolved.yaml").is_file()
        if is_finished and (folder / sign).is_file():
            found = [file for pattern in patterns.split() for file in sorted(folder.glob(pattern))]
            return [*(file.relative_to(folder).as_posix() for file in found), "report.html", sign]
    return []
