"""A result folder that stays open while this process and others change it."""

import atexit
import threading
from pathlib import Path

from senseweave.base.errors import InputError, SenseweaveError
from senseweave.base.feedback import log
from senseweave.base.files.locking import turn_at
from senseweave.base.files.results import result_files
from senseweave.base.fingerprint import digest
from senseweave.senses.decision_store import DecisionStore
from senseweave.senses.edits import Undecided
from senseweave.senses.rows import with_words
from senseweave.senses.saved import RESULT_FILE, SavedResult, WordSenses
from senseweave.tasks.induction import Induction, import_own_edits
from senseweave.tasks.novel import MISSING

Stamp = tuple[int, int, int] | None


class ResultFolder:
    def __init__(self, path: Path, save_after: float) -> None:
        self.path, self.store, self._save_after = path, DecisionStore(path), save_after
        self._read: tuple[Stamp, Undecided | None] = None, None
        self._timer: threading.Timer | None = None
        self._timing = threading.Lock()
        if path.is_dir():
            with turn_at(path):
                import_own_edits(path, self.store)
            if self._is_behind:  # as when a process was killed between a decision and its files
                self.changed()

    @property
    def revision(self) -> str:
        return digest(self._current()[0], self.store.revisions()[0])

    @property
    def undecided(self) -> Undecided | None:
        return self._current()[1]

    def share(self) -> None:
        """From now on, all who read or write here take turns."""
        with turn_at(self.path, is_shared=True):
            pass

    def add(self, found: Induction, replaces_finished: bool) -> None:
        """Put some words' senses beside those that are there."""
        with turn_at(self.path, is_shared=True):
            import_own_edits(self.path, self.store)
            present, undecided = self.undecided, Undecided(found.saved, found.rows)
            if present:
                finished = {word.word for word in present.saved.words if not word.is_provisional}
                if not replaces_finished and finished >= found.words.keys():
                    return
                undecided = Undecided(
                    _joined(present.saved, found.saved), with_words(present.rows, found.rows, found.words)
                )
            lists = {MISSING: missing} if (missing := self._missing_entries(found)) else {}
            Induction.after(undecided, self.store.read(), lists).write(self.path, self.store, overwrite=bool(present))

    def changed(self) -> None:
        """See that the files follow the decisions, now or soon."""
        if self._save_after <= 0:
            self._save_or_warn()
            return
        with self._timing:
            if self._timer:
                self._timer.cancel()
            else:
                atexit.register(self._save_or_warn)
            self._timer = threading.Timer(self._save_after, self._save_or_warn)
            self._timer.daemon = True
            self._timer.start()

    def save(self) -> None:
        if not self._is_behind:
            return
        with turn_at(self.path, is_shared=True):
            if (undecided := self.undecided) and self._is_behind:
                Induction.after(undecided, self.store.read()).write(self.path, self.store, only_decided=True)

    def close(self) -> None:
        with self._timing:
            if self._timer:
                self._timer.cancel()
                self._timer = None
                atexit.unregister(self._save_or_warn)
        self.save()

    @property
    def _is_behind(self) -> bool:
        present, written = self.store.revisions()
        return present != written

    def _missing_entries(self, found: Induction) -> str:
        """A scan lists words here that are nowhere else in the result."""
        listed = (self.path / MISSING).read_text("utf-8") if MISSING in result_files(self.path) else ""
        return "".join(dict.fromkeys((listed + found.tables.get(MISSING, "")).splitlines(keepends=True)))

    def _save_or_warn(self) -> None:
        """The decision is safe already, so it must not seem to have failed."""
        try:
            self.save()
        except (SenseweaveError, OSError) as error:
            log.warning("The decisions are saved, but the other files in %s do not show them yet: %s", self.path, error)

    def _current(self) -> tuple[Stamp, Undecided | None]:
        if (read := self._read)[0] == self._stamp() and read[1]:
            return read
        with turn_at(self.path):  # the result is also absent for a moment while it is replaced
            if (stamp := self._stamp()) != self._read[0]:
                self._read = stamp, Undecided.read(self.path) if stamp else None
            return self._read

    def _stamp(self) -> Stamp:
        try:
            status = (self.path / RESULT_FILE).stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size


def _joined(present: SavedResult, added: SavedResult) -> SavedResult:
    """The id stays while no word is replaced, so that edits files still fit."""
    if added.language != present.language:
        raise InputError(
            f"the result is in language '{present.language}', but this word is in '{added.language}'. "
            "Use another folder for it."
        )
    words: dict[str, WordSenses] = {word.word: word for word in present.words}
    replaces = any(word.word in words for word in added.words)
    for word in added.words:
        own_method = word.method or (None if added.pipeline == present.pipeline else added.pipeline)
        words[word.word] = word.model_copy(update={"method": own_method})
    changes = {
        "id": digest(present.id, added.id) if replaces else present.id,
        "words": [words[name] for name in sorted(words)],
        "data": added.data | {"words": sorted(words), "words_file": None},
        "provenance": {part: present.provenance.get(part, {}) | own for part, own in added.provenance.items()},
    }
    return present.model_copy(update=changes)
