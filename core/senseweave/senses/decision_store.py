"""The SQLite file of decisions in a result folder. Nothing is ever deleted from it."""

import sqlite3
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import ValidationError

from senseweave.base.errors import InputError, SenseweaveError
from senseweave.senses.decisions import Decision, Entry, Finding, Ledger

DECISIONS_FILE = "decisions.sqlite"
DECISIONS_VERSION = 1
APPLICATION_ID = int.from_bytes(b"SWdc")
PATIENCE = 120  # seconds to wait for another writer
SCHEMA = (
    "CREATE TABLE decisions (id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, word TEXT NOT NULL,"
    " time TEXT NOT NULL, is_undone INTEGER NOT NULL, decision TEXT NOT NULL)",
    "CREATE TABLE findings (basis TEXT PRIMARY KEY, finding TEXT NOT NULL)",
    "CREATE TABLE state (revision TEXT NOT NULL, written TEXT NOT NULL)",
    "INSERT INTO state VALUES ('', '')",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {DECISIONS_VERSION}",
)


class DecisionStore:
    """Each call has a connection of its own, so any number of threads and processes may share the file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / DECISIONS_FILE
        self._latest = Ledger()

    def read(self) -> Ledger:
        with self._reading() as database:
            return self._ledger(database) if database else Ledger()

    def revisions(self) -> tuple[str, str]:
        """A name for the present history, and that of the history which the folder's other files show."""
        with self._reading() as database:
            return database.execute("SELECT revision, written FROM state").fetchone() if database else ("", "")

    def append(self, make: Callable[[Ledger], Ledger]) -> Ledger:
        """Commit the entries that `make` gives for the history as it stands, unless they are in it already."""
        with self._writing() as database:
            before = self._ledger(database)
            added = make(before)
            for basis in added.findings.keys() - before.findings.keys():
                database.execute("INSERT INTO findings VALUES (?, ?)", (basis, added.findings[basis].model_dump_json()))
            database.executemany(
                "INSERT OR IGNORE INTO decisions (uid, word, time, is_undone, decision) VALUES (?, ?, ?, ?, ?)",
                [
                    (
                        each.uid,
                        each.word,
                        each.time,
                        each.is_undone,
                        each.decision.model_dump_json(exclude_defaults=True),
                    )
                    for each in added.entries
                ],
            )
            return self._revised(database)

    def set_undone(self, choose: Callable[[Ledger], int], is_undone: bool) -> Ledger:
        with self._writing() as database:
            changed = (is_undone, choose(self._ledger(database)), is_undone)
            database.execute("UPDATE decisions SET is_undone = ? WHERE id = ? AND is_undone != ?", changed)
            return self._revised(database)

    def note_written(self, revision: str) -> None:
        if revision:
            with self._writing() as database:
                database.execute("UPDATE state SET written = ?", (revision,))

    def _revised(self, database: sqlite3.Connection) -> Ledger:
        if database.total_changes:
            database.execute("UPDATE state SET revision = ?", (uuid.uuid4().hex,))
        return self._ledger(database)

    def _ledger(self, database: sqlite3.Connection) -> Ledger:
        """Decisions and findings never change, so only those that are new are parsed."""
        latest, (revision,) = self._latest, database.execute("SELECT revision FROM state").fetchone()
        if revision == latest.revision:
            return latest

        def content(query: str, name: str) -> str:
            return str(database.execute(query, (name,)).fetchone()[0])

        parsed, entries, findings = {entry.uid: entry.decision for entry in latest.entries}, [], {}
        rows = database.execute("SELECT id, uid, word, time, is_undone FROM decisions ORDER BY id").fetchall()
        for number, uid, word, time, is_undone in rows:
            decision = parsed.get(uid) or Decision.model_validate_json(
                content("SELECT decision FROM decisions WHERE uid = ?", uid)
            )
            entries.append(Entry(word, decision, uid, time, bool(is_undone), number))
        for (basis,) in database.execute("SELECT basis FROM findings").fetchall():
            findings[basis] = latest.findings.get(basis) or Finding.model_validate_json(
                content("SELECT finding FROM findings WHERE basis = ?", basis)
            )
        self._latest = ledger = Ledger(entries, findings, revision)
        return ledger

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        if not self.path.exists():
            yield None
            return
        with self._transaction("BEGIN") as database:
            yield database if self._has_tables(database) else None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._transaction("BEGIN IMMEDIATE") as database:
            if not self._has_tables(database):
                for statement in SCHEMA:
                    database.execute(statement)
            yield database

    @contextmanager
    def _transaction(self, beginning: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)) as database:
                database.execute("PRAGMA trusted_schema = OFF")
                database.execute(beginning)
                yield database
                database.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise SenseweaveError(f"{self.path}: the decisions cannot be read or saved ({error}).") from None
        except (sqlite3.DatabaseError, ValidationError) as error:
            raise InputError(
                f"{self.path} is damaged ({str(error).splitlines()[0]}). "
                "Restore it from a backup, or move it away to go on without its decisions."
            ) from None

    def _has_tables(self, database: sqlite3.Connection) -> bool:
        """False for an empty file, which is what a kill during the first decision leaves."""
        owner, version = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            return False
        if owner != APPLICATION_ID:
            raise InputError(f"{self.path}: this is not a file of senseweave's decisions. Move it away.")
        if version != DECISIONS_VERSION:
            raise InputError(
                f"{self.path} has format version {version}, but this release reads {DECISIONS_VERSION}. "
                "Upgrade senseweave."
            )
        return True
