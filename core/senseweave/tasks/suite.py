"""The result of `run` on several data sets."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from senseweave.base.errors import SpecError, unknown
from senseweave.base.files.output import Content, table_text, write_folder
from senseweave.base.runtime import StrPath
from senseweave.report.experiment_page import suite_page
from senseweave.report.plots import Figure
from senseweave.report.score_plots import Grid, ranking_plot
from senseweave.report.score_tables import ScoreTable
from senseweave.scoring.standings import Standings
from senseweave.spec.portable import Portable
from senseweave.spec.spec import FORMAT_VERSION, OWN_SECTIONS
from senseweave.spec.writing import as_yaml
from senseweave.studies.experiment.across import ALL, by_data_set, overall_standings
from senseweave.tasks.experiment import FILES, TABLES, Experiment
from senseweave.tasks.results import Results, remove_leftovers

R = TypeVar("R", bound=Results)


class Across(Results, Generic[R]):
    """`scores`, `comparisons` and `pairs` are over all the data sets. Index by a name for one set's own result."""

    FRAMES = (*TABLES, "per-dataset")
    datasets: Mapping[str, R]

    def __getitem__(self, name: str) -> R:
        if name not in self.datasets:
            raise SpecError(unknown("data set", name, self.datasets))
        return self.datasets[name]

    def table(
        self,
        style: str = "terminal",
        metrics: Sequence[str] | None = None,
        *,
        intervals: bool | None = None,
        label: str = "tab:scores",
    ) -> str:
        """For each metric, a table of systems by data sets."""
        ranking = [name for name, direction in self.standings.directions.items() if direction]
        names = self._metrics(metrics or ranking)
        tables = []
        for name in names:
            standings = self._by_data_set(name)
            own_label = label if len(names) == 1 else f"{label}-{name}"
            tables.append(ScoreTable(standings, style, bool(intervals)).text(list(standings.directions), own_label))
        return "\n\n".join(tables)

    def rows(self, table: str) -> Iterable[dict[str, Any]]:
        if table in Results.FRAMES:
            return super().rows(table)
        if table == "per-dataset":
            return [
                {"system": system, "dataset": name, **scores}
                for name, each in self.datasets.items()
                for system, scores in each.scores.items()
            ]
        return [{"dataset": name, **row} for name, each in self.datasets.items() for row in each.rows(table)]

    def plot_ranking(self, metric: str | None = None) -> Figure:
        """A Matplotlib figure with a panel for each data set, and one for all of them."""
        standings = self._by_data_set(self.standings.metric(metric))
        plot = ranking_plot(standings, [*self.datasets, ALL], standings.ranked(ALL))
        plot.supxlabel(self.standings.metric(metric), fontsize=9)
        return plot

    def _by_data_set(self, metric: str) -> Standings:
        return by_data_set(
            {name: each.standings for name, each in self.datasets.items()} | {ALL: self.standings}, metric
        )


class Suite(Across[Experiment]):
    def __init__(self, datasets: Mapping[str, Experiment]) -> None:
        self.datasets, self._first = datasets, next(iter(datasets.values()))

    @cached_property
    def standings(self) -> Standings:
        return overall_standings(self.datasets, self._first.compare.baseline)

    @property
    def grids(self) -> list[Grid]:
        return [grid for grid in self._first.grids if all(cell["system"] in self.scores for cell in grid)]

    @property
    def resolved_spec(self) -> dict[str, Any]:
        """Each data set lists its own systems, since presets differ by language."""
        datasets = {}
        for name, each in self.datasets.items():
            datasets[name] = each.resolved_spec["data"] | {key: each.resolved_spec[key] for key in OWN_SECTIONS}
        return {"version": FORMAT_VERSION, "compare": self._first.resolved_spec["compare"], "datasets": datasets}

    def save(self, folder: StrPath, overwrite: bool = False) -> None:
        folder = Path(folder)
        portable = Portable(self.resolved_spec, folder)
        spec = as_yaml(portable.spec)
        files: dict[str, Content] = {}
        for name, each in self.datasets.items():
            files |= {f"{name}/{file}": content for file, content in each.files(folder / name).items()}
        sets = {name: each.standings for name, each in self.datasets.items()}
        files |= {
            "scores.csv": table_text({"system": system, **scores} for system, scores in self.scores.items()),
            "per-dataset.csv": table_text(self.rows("per-dataset")),
            **self._files(datasets=list(self.datasets)),
            **{name: content for name, content in portable.copies.items() if not os.path.lexists(folder / name)},
            "report.html": suite_page(self.standings, sets, self.grids, spec),
            "spec.resolved.yaml": spec,
        }
        write_folder(folder, files, overwrite)
        if overwrite:
            remove_leftovers(folder, suite_files(self.datasets), files)


def suite_files(names: Iterable[str]) -> list[str]:
    return [*FILES, "per-dataset.csv", *(f"{name}/{file}" for name in names for file in FILES)]
