"""A result as it was found, and as its decisions make it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from senseweave.base.errors import InputError
from senseweave.base.feedback import log
from senseweave.base.files.locking import turn_at
from senseweave.base.files.results import result_files
from senseweave.base.runtime import StrPath
from senseweave.senses.decision_store import DecisionStore
from senseweave.senses.decisions import Ledger, Step
from senseweave.senses.edits_file import EDITS_FILE, EditsFile
from senseweave.senses.lines import FoundLines, rows_of_saved
from senseweave.senses.replay import replay
from senseweave.senses.revised import Revised
from senseweave.senses.rows import Rows, StoredRows, rows_by_word
from senseweave.senses.saved import SavedResult, WordSenses, read_result

ASSIGNMENTS_FILE = "assignments.tsv"
UNDECIDED_FILE = "undecided.tsv"
WARNED_OF = 10


@dataclass(frozen=True, eq=False)
class Undecided:
    """A result before any decision. It remembers what it has worked out, and threads may share it."""

    saved: SavedResult
    rows: Rows
    _lines: dict[str, FoundLines] = field(default_factory=dict)
    _revised: dict[str, tuple[list[str], Revised]] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> "Undecided":
        """The rows are read at once, so that they match the senses however the folder changes."""
        with turn_at(folder):
            saved = read_result(folder)
            path = folder.absolute() / (UNDECIDED_FILE if UNDECIDED_FILE in result_files(folder) else ASSIGNMENTS_FILE)
            return cls(saved, StoredRows(path, path.read_bytes() if path.is_file() else None))

    @cached_property
    def words(self) -> dict[str, WordSenses]:
        return {word.word: word for word in self.saved.words}

    def lines(self, words: Collection[str]) -> dict[str, FoundLines]:
        if unread := [word for word in words if word not in self._lines]:
            if isinstance(self.rows, StoredRows) and self.rows.content is None:
                self._lines.update(
                    {word: FoundLines(self.words[word], rows_of_saved(self.words[word])) for word in unread}
                )
            else:
                for word, rows in rows_by_word(self.rows, unread).items():
                    self._lines[word] = FoundLines(self.words[word], rows)
        return {word: self._lines[word] for word in words}

    def revised(self, word: str, ledger: Ledger) -> Revised:
        entries = ledger.standing(word)
        uids, revised = self._revised.get(word, ([], None))
        if revised is None or uids != [entry.uid for entry in entries]:
            revised = Revised(replay(self.lines([word])[word], entries, ledger.findings))
            self._revised[word] = [entry.uid for entry in entries], revised
        return revised

    def all_revised(self, ledger: Ledger) -> dict[str, Revised]:
        """The words that have decisions."""
        return {word: self.revised(word, ledger) for word in self.lines(sorted(ledger.words & self.words.keys()))}

    def history(self, ledger: Ledger, word: str | None = None) -> list[Step]:
        entries = [entry for entry in ledger.entries if word in (None, entry.word)]
        problems: dict[str, str] = {}
        for revised in self.all_revised(Ledger(entries, ledger.findings)).values():
            problems |= revised.arrangement.problems
        absent = "The result no longer has this word."
        return [
            Step.of(entry, problems.get(entry.uid, "") if entry.word in self.words or entry.is_undone else absent)
            for entry in entries
        ]


def read_with_decisions(folder: Path, edits: StrPath | None = None) -> tuple[Undecided, Ledger]:
    """The folder's decisions, followed by those of an edits file: the given one, or else any that lies in it."""
    path = Path(edits or folder / EDITS_FILE)
    file = EditsFile(path) if edits or path.exists() else None
    ledger = DecisionStore(folder).read()
    undecided = Undecided.read(folder)
    if file and not file.is_in(ledger):
        if edits and file.edits.result != undecided.saved.id:
            raise InputError(
                f"{path}: these edits were made to other senses than those in {folder}. Use them with their own result."
            )
        log.info("Applying the edits in %s.", path)
        ledger = ledger.followed_by(file.lacking_in(ledger, undecided.saved, undecided.lines))
    return undecided, ledger


def edited_result(folder: StrPath, edits: StrPath | None = None) -> SavedResult:
    """The senses of a saved result after its decisions. What `novel` says of them is as it was."""
    undecided, ledger = read_with_decisions(Path(folder), edits)
    warn_of_lapsed(undecided.history(ledger))
    revised = undecided.all_revised(ledger)
    words = [revised[word.word].word if word.word in revised else word for word in undecided.saved.words]
    return undecided.saved.model_copy(update={"words": words})


def warn_of_lapsed(steps: Sequence[Step]) -> None:
    if lapsed := [step for step in steps if step.problem]:
        listed = "".join(f"\n  {step.word}: {step.summary} {step.problem}" for step in lapsed[:WARNED_OF])
        more = "\n  decisions.csv lists them all." if lapsed[WARNED_OF:] else ""
        log.warning("These decisions are kept, but no longer apply wholly:%s%s", listed, more)
