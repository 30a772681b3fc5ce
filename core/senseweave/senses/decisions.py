"""A lexicographer's decisions, as data about usages. docs/formats.md describes how they are stored."""

import uuid
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from pydantic import NonNegativeInt

from senseweave.senses.lines import FoundLines, Quote
from senseweave.senses.saved import Kind, Stored, Verdict, subsense_label

Action = Literal[
    "move", "new-sense", "discard", "rename", "define", "set-pos", "choose-examples", "merge", "nest", "reorder",
    "judge", "resort", "split", "stranded",
]  # fmt: skip


class Decision(Stored):
    """Senses are named by keys: those of a `Finding`'s groups, or those that earlier decisions gave to new ones."""

    action: Action
    summary: str
    basis: str = ""
    """That of the finding on which it was made."""
    sense: str = ""
    """The sense that it concerns, or that it makes."""
    others: list[str] = []
    """The sense to merge into or nest under, or the senses in their new order."""
    joined: list[str] = []
    """For `merge` and `nest`: the senses whose usages it puts together, however a later run divides them."""
    lines: list[Quote] = []
    placed: dict[str, list[Quote]] = {}
    """For `resort`, the lines that go to each sense."""
    text: str = ""
    """A name, a definition, a part of speech, or the id of a dictionary's sense."""
    verdict: Verdict = ""
    number: NonNegativeInt = 0
    """For a new sense, if that number is still free."""

    def on(self, found: FoundLines) -> "Decision":
        return self.model_copy(update={"basis": found.basis})

    @property
    def keys(self) -> list[str]:
        return [key for key in (self.sense, *self.others, *self.placed) if key]


class Entry(NamedTuple):
    """A decision in a word's history."""

    word: str
    decision: Decision
    uid: str
    """The same in every copy of the history."""
    time: str
    is_undone: bool = False
    id: int = 0

    @classmethod
    def now(cls, word: str, decision: Decision, uid: str = "") -> "Entry":
        return cls(word, decision, uid or uuid.uuid4().hex, datetime.now(UTC).isoformat(timespec="seconds"))


class Step(NamedTuple):
    """An entry of the history, as its reader sees it."""

    id: int
    word: str
    time: str
    action: str
    summary: str
    is_undone: bool
    problem: str
    """Why it no longer applies, wholly or in part. It is empty if it does."""
    sense: str
    """The key of the sense that it made or concerns."""

    @classmethod
    def of(cls, entry: Entry, problem: str = "") -> "Step":
        action, summary, sense = entry.decision.action, entry.decision.summary, entry.decision.sense
        return cls(entry.id, entry.word, entry.time, action, summary, entry.is_undone, problem, sense)


class FoundGroup(Stored):
    name: str
    kind: Kind
    pos: str


class Finding(Stored):
    """How a word's usages were grouped when a decision was made. It says which usages a sense's key means."""

    groups: dict[str, FoundGroup]
    """By label."""
    usages: dict[str, list[str]]
    """The content keys under each label. Those of a subsense are not listed under its sense."""

    @classmethod
    def of(cls, found: FoundLines) -> "Finding":
        groups = {}
        for sense in found.word.senses:
            groups[str(sense.number)] = FoundGroup(name=sense.name, kind=sense.kind, pos=sense.pos)
            for each in sense.subsenses:
                groups[subsense_label(sense.number, each.number)] = FoundGroup(name=each.name, kind="sense", pos="")
        usages: dict[str, list[str]] = {}
        for key, label in zip(found.keys, found.labels, strict=True):
            usages.setdefault(label, []).append(key)
        return cls(groups=groups, usages=usages)


def counted(lines: Sized) -> str:
    return "1 line" if len(lines) == 1 else f"{len(lines):,} lines"


def found_key(basis: str, label: str | int) -> str:
    return f"{basis}-{label}"


def made_key(name: str = "") -> str:
    return f"new-{name or uuid.uuid4().hex[:12]}"


@dataclass(frozen=True)
class Ledger:
    """The histories of some words, oldest entry first."""

    entries: Sequence[Entry] = ()
    findings: Mapping[str, Finding] = field(default_factory=dict)
    """By basis."""
    revision: str = ""

    def standing(self, word: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.word == word and not entry.is_undone]

    @property
    def words(self) -> set[str]:
        return {entry.word for entry in self.entries if not entry.is_undone}

    def followed_by(self, more: "Ledger") -> "Ledger":
        known = {entry.uid for entry in self.entries}
        added = [entry for entry in more.entries if entry.uid not in known]
        return Ledger([*self.entries, *added], {**self.findings, **more.findings}, self.revision)
