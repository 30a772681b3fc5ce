"""The result of `run`, with its tables and files."""

from pathlib import Path

from senseweave.base.files.output import carried, table_chunks, table_text, write_folder
from senseweave.base.runtime import StrPath
from senseweave.report.experiment_page import experiment_page
from senseweave.report.score_tables import score_table
from senseweave.spec.writing import as_yaml
from senseweave.studies.experiment.comparison import ASSIGNMENT_COLUMNS, Comparison

# The resolved spec comes last: a folder that has it is whole.
FILES = (
    "scores.csv", "comparisons.csv", "per-word.csv", "per-pos.csv", "contributions.csv", "assignments.tsv",
    "scores.md", "scores.tex", "report.html", "spec.resolved.yaml",
)  # fmt: skip


class Experiment(Comparison):
    def table(self, style: str = "terminal") -> str:
        """The scores as text: `terminal`, `markdown` or `latex`."""
        return score_table(self, style)

    def save(self, folder: StrPath, overwrite: bool = False) -> None:
        extra = dict.fromkeys(key for word in self.dataset.words for record in word.records for key in record.extra)
        is_graded = any(o.memberships is not None for each in self.evaluated.values() for o in each.outcomes)
        leading = ASSIGNMENT_COLUMNS if is_graded else ASSIGNMENT_COLUMNS[:4]
        contents = (
            table_text({"system": system, **scores} for system, scores in self.scores.items()),
            table_text(self.comparisons),
            table_text(self.per_word),
            table_text(self.per_pos),
            table_text(self.contributions, columns=("system", "scope", "name", "view", "merges", "share")),
            table_chunks(self.assignments(), "\t", (*leading, *carried(extra, ASSIGNMENT_COLUMNS))),
            self.table("markdown"),
            self.table("latex"),
            experiment_page(self),
            as_yaml(self.resolved_spec),
        )
        write_folder(Path(folder), dict(zip(FILES, contents, strict=True)), overwrite)

    def __repr__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        return self.table("html")
