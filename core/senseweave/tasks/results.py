"""What all comparisons of systems offer: scores, tests, tables, frames and figures."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from senseweave.base.errors import SpecError, unknown
from senseweave.base.files.output import table_text
from senseweave.report.plots import Figure
from senseweave.report.score_plots import Grid, figure_files, heat_map, ranking_plot
from senseweave.report.score_tables import ScoreTable
from senseweave.scoring.standings import Rows, Standings

STANDINGS_FILE = "standings.json"
STANDINGS_FORMAT = {"format": "senseweave-standings", "version": 1}
PAIR_COLUMNS = ("system", "other", "metric", "difference", "wins", "losses", "p", "p-holm")
FIGURES = tuple(f"figures/{name}.{format}" for name in ("ranking", "heat-map") for format in ("pdf", "svg"))


class Results(ABC):
    FRAMES: tuple[str, ...] = ("comparisons", "pairs")

    @property
    @abstractmethod
    def standings(self) -> Standings: ...

    @property
    def grids(self) -> list[Grid]:
        """Groups of systems that differ in their normalizer and combiner alone."""
        return []

    @property
    def scores(self) -> dict[str, dict[str, float]]:
        """By system and metric."""
        return self.standings.scores

    @property
    def comparisons(self) -> Rows:
        """For each system and metric: the interval, and the paired test against the baseline."""
        return self.standings.comparisons

    @property
    def pairs(self) -> Rows:
        """For each pair of systems and each metric: the paired test, corrected over all pairs."""
        return self.standings.pairs

    def table(
        self,
        style: str = "terminal",
        metrics: Sequence[str] | None = None,
        *,
        intervals: bool | None = None,
        label: str = "tab:scores",
    ) -> str:
        """The scores as `terminal`, `markdown`, `html` or `latex` text. All but the first have intervals by default."""
        table = ScoreTable(self.standings, style, style != "terminal" if intervals is None else intervals)
        return table.text(self._metrics(metrics), label)

    def to_frame(self, table: str = "scores") -> Any:
        """A pandas data frame: of the scores with a row for each system, or of a table such as `per-word`."""
        import pandas

        if table == "scores":
            return pandas.DataFrame.from_dict(self.scores, orient="index").rename_axis("system")
        name = table.replace("_", "-")
        if name not in self.FRAMES:
            raise SpecError(unknown("table", table, ["scores", *self.FRAMES]))
        return pandas.DataFrame(self.rows(name))

    def rows(self, table: str) -> Iterable[dict[str, Any]]:
        """One of the tables that `FRAMES` names, as plain rows."""
        found = getattr(self, table.replace("-", "_"))
        return list(found() if callable(found) else found)

    def plot_ranking(self, metric: str | None = None) -> Figure:
        """A Matplotlib figure of the systems' scores and intervals, best first."""
        metric = self.standings.metric(metric)
        return ranking_plot(self.standings, [metric], self.standings.ranked(metric))

    def plot_heat_map(self, metric: str | None = None, grid: int = 0) -> Figure:
        """A Matplotlib figure of normalizers by combiners. `grid` picks one where systems differ in more than those."""
        if not 0 <= grid < len(self.grids):
            raise SpecError(f"{len(self.grids)} groups of systems differ in their normalizer and combiner alone.")
        return heat_map(self.standings, self.grids[grid], self.standings.metric(metric))

    def __repr__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        return self.table("html")

    def _metrics(self, asked: Sequence[str] | None) -> list[str]:
        asked = [asked] if isinstance(asked, str) else asked
        return [self.standings.metric(name) for name in asked or self.standings.directions]

    def _files(self, **stored: Any) -> dict[str, str | bytes]:
        """Those that every saved comparison has. `stored` is what else it takes to open it again."""
        record = STANDINGS_FORMAT | {"standings": packed(self.standings), "grids": self.grids, **stored}
        return {
            "comparisons.csv": table_text(self.comparisons),
            "pairs.csv": table_text(self.pairs, columns=PAIR_COLUMNS),
            "scores.md": self.table("markdown"),
            "scores.tex": self.table("latex"),
            STANDINGS_FILE: json.dumps(record, ensure_ascii=False, allow_nan=False),
            **self._figures(),
        }

    def _figures(self) -> dict[str, bytes]:
        figures = figure_files("ranking", self.plot_ranking())
        return figures | figure_files("heat-map", self.plot_heat_map()) if self.grids else figures


def packed(standings: Standings) -> dict[str, Any]:
    """JSON has no NaN."""

    def cells(row: Mapping[str, Any]) -> dict[str, Any]:
        return {name: None if isinstance(cell, float) and math.isnan(cell) else cell for name, cell in row.items()}

    return {
        "comparisons": list(map(cells, standings.comparisons)),
        "pairs": list(map(cells, standings.pairs)),
        "directions": standings.directions,
        "baseline": standings.baseline,
        "caption": standings.caption,
    }


def unpacked(stored: Mapping[str, Any]) -> Standings:
    def cells(row: Mapping[str, Any]) -> dict[str, Any]:
        absent = ("wins", "losses", "published")
        return {name: math.nan if cell is None and name not in absent else cell for name, cell in row.items()}

    rows, pairs = (list(map(cells, stored[name])) for name in ("comparisons", "pairs"))
    return Standings(rows, pairs, stored["directions"], stored["baseline"], stored["caption"])


def remove_leftovers(folder: Path, names: Iterable[str], written: Iterable[str]) -> None:
    """A result that replaces another may lack some of its files, which must not pass for its own."""
    for name in set(names) - set(written):
        (folder / name).unlink(missing_ok=True)


class KeyComparison(Results):
    """Several systems' answers, scored and tested under one protocol."""

    def __init__(self, standings: Standings) -> None:
        self._standings = standings

    @property
    def standings(self) -> Standings:
        return self._standings
