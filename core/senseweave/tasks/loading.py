"""Opening a saved result, whichever command wrote it."""

import json
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from senseweave.base.errors import InputError
from senseweave.base.files.output import unescaped
from senseweave.base.files.sources import single_source
from senseweave.base.files.tables import read_table
from senseweave.base.runtime import StrPath
from senseweave.report.score_plots import Grid
from senseweave.scoring.standings import Rows, Standings
from senseweave.senses.saved import RESULT_FILE
from senseweave.tasks import induction
from senseweave.tasks.experiment import TABLES
from senseweave.tasks.results import STANDINGS_FILE, STANDINGS_FORMAT, KeyComparison, Results, unpacked
from senseweave.tasks.suite import Across


class _Saved(Results):
    def __init__(self, folder: Path, stored: Mapping[str, Any]) -> None:
        self.folder, self._standings = folder.absolute(), unpacked(stored["standings"])
        self._grids: list[Grid] = stored["grids"]

    @property
    def standings(self) -> Standings:
        return self._standings

    @property
    def grids(self) -> list[Grid]:
        return self._grids


class SavedExperiment(_Saved):
    """The tables, frames and figures of an `Experiment`, from its folder alone."""

    FRAMES = TABLES

    def __init__(self, folder: Path, stored: Mapping[str, Any]) -> None:
        super().__init__(folder, stored)
        self.official = KeyComparison(unpacked(stored["official"])) if stored["official"] else None

    @property
    def per_word(self) -> Rows:
        return list(self._read("per-word.csv", ["usages"], self.standings.directions))

    @property
    def per_pos(self) -> Rows:
        return list(self._read("per-pos.csv", ["words"], self.standings.directions))

    @property
    def contributions(self) -> Rows:
        return list(self._read("contributions.csv", ["merges"], ["share"]))

    def assignments(self) -> Iterable[dict[str, Any]]:
        return self._read("assignments.tsv", ["cluster"], [])

    def _read(self, name: str, whole: Iterable[str], real: Iterable[str]) -> Iterable[dict[str, Any]]:
        for row in read_table(single_source(self.folder / name), ["system"]):
            cells = {column: unescaped(cell) for column, cell in row.others(()).items()}
            try:
                scores = {column: float(cells[column] or math.nan) for column in real}
            except (KeyError, ValueError):
                raise row.error("a score here is missing or not a number. Run the spec again.") from None
            yield cells | scores | {column: row.integer(column) for column in whole}


class SavedSuite(_Saved, Across[SavedExperiment]):
    """The same for a `Suite`."""

    def __init__(self, folder: Path, stored: Mapping[str, Any]) -> None:
        super().__init__(folder, stored)
        self.datasets = {name: SavedExperiment(folder / name, _stored(folder / name)) for name in stored["datasets"]}


def load_result(folder: StrPath) -> Any:
    """Open a result: an `Induction` from `induce` or `novel`, and a `SavedExperiment` or `SavedSuite` from `run`."""
    folder = Path(folder)
    if (folder / RESULT_FILE).exists() or not (folder / "comparisons.csv").exists():
        return induction.load_result(folder)
    try:
        stored = _stored(folder)
        return (SavedSuite if "datasets" in stored else SavedExperiment)(folder, stored)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{folder / STANDINGS_FILE}: this file is damaged. Run the spec again.") from None


def _stored(folder: Path) -> dict[str, Any]:
    file = folder / STANDINGS_FILE
    if not file.is_file():
        raise InputError(f"{folder}: there is no {STANDINGS_FILE} here. Run its spec.resolved.yaml again.")
    stored: dict[str, Any] = json.loads(file.read_bytes())
    if any(stored[name] != value for name, value in STANDINGS_FORMAT.items()):
        raise InputError(f"{file}: this release reads version {STANDINGS_FORMAT['version']}. Upgrade senseweave.")
    return stored
