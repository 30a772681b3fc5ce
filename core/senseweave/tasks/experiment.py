"""The result of `run`, with its tables and files."""

import os
from functools import cached_property
from pathlib import Path

from senseweave.base.files.output import Content, carried, table_chunks, table_text, write_folder
from senseweave.base.fingerprint import digest
from senseweave.base.runtime import StrPath
from senseweave.clustering.pipeline import Pipeline
from senseweave.report.experiment_page import experiment_page
from senseweave.report.kept_figures import kept_figures
from senseweave.report.score_plots import Grid
from senseweave.spec.portable import Portable
from senseweave.spec.writing import as_yaml
from senseweave.studies.experiment.comparison import ASSIGNMENT_COLUMNS, Comparison
from senseweave.tasks.results import FIGURES, STANDINGS_FILE, KeyComparison, Results, packed, remove_leftovers

OFFICIAL_FILES = ("official.csv", "official-pairs.csv", "official.tex")
FILES = (
    "scores.csv", "comparisons.csv", "pairs.csv", "per-word.csv", "per-pos.csv", "contributions.csv", "assignments.tsv",
    "scores.md", "scores.tex", *OFFICIAL_FILES, *FIGURES, STANDINGS_FILE, "report.html", "spec.resolved.yaml",
)  # fmt: skip
TABLES = ("comparisons", "pairs", "per-word", "per-pos", "contributions", "assignments")


class Experiment(Comparison, Results):
    FRAMES = TABLES

    @cached_property
    def official(self) -> KeyComparison | None:
        """The systems under `compare.protocol`, if there is one."""
        return KeyComparison(self.official_standings) if self.official_standings else None

    @cached_property
    def grids(self) -> list[Grid]:
        groups: dict[str, dict[tuple[str, str], str]] = {}
        for name, system in self.systems.items():
            if isinstance(system, Pipeline) and len(system.views) > 1 and system.clusterer.needs_views:
                rest = {key: part for key, part in system.as_spec().items() if key not in ("normalizer", "combiner")}
                cell = system.normalizer.display_name, system.combiner.display_name
                groups.setdefault(digest(rest), {}).setdefault(cell, name)
        return [
            [{"normalizer": cell[0], "combiner": cell[1], "system": name} for cell, name in group.items()]
            for group in groups.values()
            if len(group) > 1
        ]

    def save(self, folder: StrPath, overwrite: bool = False) -> None:
        files = self.files(Path(folder))
        write_folder(Path(folder), files, overwrite)
        if overwrite:
            remove_leftovers(Path(folder), FILES, files)

    def files(self, folder: Path) -> dict[str, Content]:
        """By name, for this folder. The resolved spec comes last: a folder that has it is whole."""
        extra = dict.fromkeys(key for word in self.dataset.words for record in word.records for key in record.extra)
        is_graded = any(o.memberships is not None for each in self.evaluated.values() for o in each.outcomes)
        columns = (*(ASSIGNMENT_COLUMNS if is_graded else ASSIGNMENT_COLUMNS[:4]), *carried(extra, ASSIGNMENT_COLUMNS))
        portable = Portable(self.resolved_spec, folder)
        spec = as_yaml(portable.spec)
        files: dict[str, Content] = {
            "scores.csv": table_text({"system": system, **scores} for system, scores in self.scores.items()),
            "per-word.csv": table_text(self.per_word),
            "per-pos.csv": table_text(self.per_pos),
            "contributions.csv": table_text(
                self.contributions, columns=("system", "scope", "name", "view", "merges", "share")
            ),
            "assignments.tsv": table_chunks(self.assignments(), "\t", columns),
            **self._files(official=self.official and packed(self.official.standings)),
            **{name: content for name, content in portable.copies.items() if not os.path.lexists(folder / name)},
        }
        if self.official:
            latex = self.official.table("latex", label="tab:official")
            contents = table_text(self.official.comparisons), table_text(self.official.pairs), latex
            files |= zip(OFFICIAL_FILES, contents, strict=True)
        return files | {"report.html": experiment_page(self, self.grids, spec), "spec.resolved.yaml": spec}

    def _figures(self) -> dict[str, bytes]:
        shown = self.standings.comparisons, self.standings.directions, self.standings.baseline, self.grids
        return kept_figures(self.dataset.background.cache, shown, super()._figures)
