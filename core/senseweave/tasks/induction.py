"""Induced senses, as Python sees them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from senseweave.base.errors import InputError, SpecError, unknown
from senseweave.base.feedback import log
from senseweave.base.files.locking import turn_at
from senseweave.base.files.output import Content, check_free, write_folder
from senseweave.base.files.results import result_files
from senseweave.base.runtime import StrPath
from senseweave.report.plots import sense_dendrogram, usage_map
from senseweave.report.sense_table import for_excel, senses_csv
from senseweave.report.senses_page import senses_page
from senseweave.report.summary import summary, summary_html
from senseweave.senses.decision_store import DecisionStore
from senseweave.senses.decisions import Ledger, Step
from senseweave.senses.edits import ASSIGNMENTS_FILE, UNDECIDED_FILE, Undecided, read_with_decisions, warn_of_lapsed
from senseweave.senses.edits_file import EDITS_FILE, EditsFile
from senseweave.senses.rows import Rows, rows_tsv
from senseweave.senses.saved import RESULT_FILE, SavedResult, WordSenses
from senseweave.tasks import decided

FILES = (ASSIGNMENTS_FILE, "senses.csv", "report.html", RESULT_FILE)


@dataclass(frozen=True, repr=False)
class Induction:
    saved: SavedResult
    rows: Rows
    tables: Mapping[str, str] = field(default_factory=dict)
    """More files to save, by name."""
    undecided: Undecided | None = None
    ledger: Ledger = field(default_factory=Ledger)
    """If there are decisions: the result before them, and their history."""

    @classmethod
    def after(cls, undecided: Undecided, ledger: Ledger, tables: Mapping[str, str] | None = None) -> "Induction":
        saved, rows = decided.decided_result(undecided, ledger), decided.decided_rows(undecided, ledger)
        return cls(saved, rows, tables or {}, undecided, ledger)

    @property
    def words(self) -> dict[str, WordSenses]:
        return {word.word: word for word in self.saved.words}

    def __getitem__(self, word: str) -> WordSenses:
        if word not in self.words:
            raise SpecError(unknown("word", word, self.words))
        return self.words[word]

    def assignments(self) -> Iterable[dict[str, Any]]:
        """A row for each usage, in the order of the input."""
        return self.rows

    def candidates(self) -> list[dict[str, Any]]:
        """For a result of `novel`: a row for each cluster, the likeliest new senses first."""
        return decided.candidates(self.saved)

    def to_frame(self) -> Any:
        """The assignments as a pandas data frame."""
        import pandas

        return pandas.DataFrame(self.rows, columns=self.rows.columns)

    def plot_map(self, word: str) -> Any:
        """A Matplotlib figure of the word's usages in two dimensions, coloured by sense."""
        return usage_map(self[word])

    def plot_dendrogram(self, word: str) -> Any:
        """A Matplotlib figure of the word's last merges, coloured by the view that won each."""
        return sense_dendrogram(self[word])

    def history(self) -> list[Step]:
        """The decisions that were made on this result, with any that are undone or no longer apply."""
        return self.undecided.history(self.ledger) if self.undecided else []

    def save(self, folder: StrPath, overwrite: bool = False) -> "Induction":
        """The folder keeps its decisions, and gains any of this result's. Returns the result with all of them."""
        folder, store = Path(folder), DecisionStore(Path(folder))
        with turn_at(folder):
            check_free(folder, (*self.tables, *FILES), overwrite)
            import_own_edits(folder, store)
            ledger = store.append(lambda _: self.ledger) if self.ledger.entries else store.read()
            result = self.after(self.undecided or Undecided(self.saved, self.rows), ledger, self.tables)
            result.write(folder, store, overwrite)
        warn_of_lapsed(result.history())
        return result

    def write(self, folder: Path, store: DecisionStore, overwrite: bool = True, only_decided: bool = False) -> None:
        """With `only_decided`, the folder holds this result already, and only what decisions change is written."""
        undecided = self.undecided or Undecided(self.saved, self.rows)
        files: dict[str, Content] = {**self.tables, **decided.novelty_tables(self.saved)}
        if self.ledger.entries:
            files |= {
                UNDECIDED_FILE: rows_tsv(undecided.rows),
                decided.HISTORY_FILE: decided.history_table(self.history()),
            }
        files |= {
            ASSIGNMENTS_FILE: rows_tsv(self.rows),
            "senses.csv": for_excel(senses_csv(self.saved)),
            "report.html": senses_page(self.saved),
        }
        kept = []
        if only_decided:
            kept = [name for name in result_files(folder) if name not in files or name == UNDECIDED_FILE]
            kept = list(dict.fromkeys([*kept, RESULT_FILE]))
        else:
            files[RESULT_FILE] = undecided.saved.packed()
        write_folder(folder, {name: files[name] for name in files if name not in kept}, overwrite, kept)
        store.note_written(self.ledger.revision)

    def __repr__(self) -> str:
        return summary(self.saved)

    def _repr_html_(self) -> str:
        return summary_html(self.saved)


def load_result(folder: StrPath, edits: StrPath | None = None) -> Induction:
    """Open a result that `induce` or `novel` saved, with its decisions."""
    result = Induction.after(*read_with_decisions(Path(folder), edits))
    warn_of_lapsed(result.history())
    return result


def import_own_edits(folder: Path, store: DecisionStore) -> None:
    """Turn the folder's edits file into decisions, while the result that it belongs to is still there."""
    if not ((folder / EDITS_FILE).is_file() and (folder / RESULT_FILE).is_file()):
        return
    try:
        file = EditsFile(folder / EDITS_FILE)
        if not file.is_in(store.read()):
            undecided = Undecided.read(folder)
            if (imported := file.lacking_in(Ledger(), undecided.saved, undecided.lines)).entries:
                store.append(lambda _: imported)
                log.info("The edits in %s are kept in %s.", file.name, store.path.name)
    except InputError as error:
        raise InputError(
            f"{error}\nNothing was changed. To go on without {EDITS_FILE}, move it out of {folder}."
        ) from None
