"""Induced senses, as Python sees them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from senseweave.base.errors import SpecError, unknown
from senseweave.base.files.output import Content, unescaped, write_folder
from senseweave.base.files.sources import single_source
from senseweave.base.files.tables import read_table
from senseweave.base.runtime import StrPath
from senseweave.report.plots import sense_dendrogram, usage_map
from senseweave.report.sense_table import for_excel, senses_csv
from senseweave.report.senses_page import senses_page
from senseweave.report.summary import summary, summary_html
from senseweave.senses.rows import Assignments
from senseweave.senses.saved import RESULT_FILE, SavedResult, WordSenses, read_result
from senseweave.studies.novelty.tables import candidate_rows

FILES = ("assignments.tsv", "senses.csv", "report.html", RESULT_FILE)


@dataclass(frozen=True, repr=False)
class Induction:
    saved: SavedResult
    rows: Assignments | Path
    """The assignments, or the file that holds them."""
    tables: Mapping[str, str] = field(default_factory=dict)
    """More files to save, by name."""

    @property
    def words(self) -> dict[str, WordSenses]:
        return {word.word: word for word in self.saved.words}

    def __getitem__(self, word: str) -> WordSenses:
        if word not in self.words:
            raise SpecError(unknown("word", word, self.words))
        return self.words[word]

    def assignments(self) -> Iterable[dict[str, Any]]:
        """A row for each usage, in the order of the input."""
        if isinstance(self.rows, Assignments):
            return self.rows
        rows = read_table(single_source(self.rows), ("id", "cluster"))
        return (
            {name: unescaped(cell) for name, cell in row.others(()).items()}
            | {name: row.integer(name) for name in ("cluster", "start", "end")}
            for row in rows
        )

    def candidates(self) -> list[dict[str, Any]]:
        """For a result of `novel`: a row for each cluster, the likeliest new senses first."""
        return candidate_rows(self.saved)

    def to_frame(self) -> Any:
        """The assignments as a pandas data frame."""
        import pandas

        return pandas.DataFrame(
            self.assignments(), columns=self.rows.columns if isinstance(self.rows, Assignments) else None
        )

    def plot_map(self, word: str) -> Any:
        """A Matplotlib figure of the word's usages in two dimensions, coloured by sense."""
        return usage_map(self[word])

    def plot_dendrogram(self, word: str) -> Any:
        """A Matplotlib figure of the word's last merges, coloured by the view that won each."""
        return sense_dendrogram(self[word])

    def save(self, folder: StrPath, overwrite: bool = False) -> None:
        rows = self.rows.as_tsv() if isinstance(self.rows, Assignments) else self.rows.read_bytes()
        table = for_excel(senses_csv(self.saved))
        contents: tuple[Content, ...] = rows, table, senses_page(self.saved), self.saved.packed()
        write_folder(Path(folder), {**self.tables, **dict(zip(FILES, contents, strict=True))}, overwrite)

    def __repr__(self) -> str:
        return summary(self.saved)

    def _repr_html_(self) -> str:
        return summary_html(self.saved)


def load_result(folder: StrPath) -> Induction:
    """Open a result that `induce` or `novel` saved."""
    return Induction(read_result(Path(folder)), Path(folder, "assignments.tsv").absolute())
