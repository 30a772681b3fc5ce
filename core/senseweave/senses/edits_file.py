"""Turning an `edits.json`, which the reports of earlier releases saved, into decisions."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from pydantic import ConfigDict, PositiveInt

from senseweave.base.errors import InputError, first_few, unknown
from senseweave.base.fingerprint import digest
from senseweave.senses.decisions import Decision, Entry, Finding, Ledger, counted, found_key, made_key
from senseweave.senses.lines import FoundLines, Quote
from senseweave.senses.saved import SavedResult, Stored, read_stored

EDITS_FILE = "edits.json"
OTHER_RESULT = "It was made to the senses of another result. Import it into a folder that holds that result."


class WordEdits(Stored):
    model_config = ConfigDict(extra="forbid")

    moves: dict[str, PositiveInt] = {}
    """From a usage's id to a sense's number, which may be a new one."""
    merges: dict[PositiveInt, PositiveInt] = {}
    """From a sense to the one that takes it in. Merges apply after moves."""
    names: dict[PositiveInt, str] = {}


class Edits(Stored):
    format: str = "senseweave-edits"
    version: int = 1
    result: str
    words: dict[str, WordEdits]


class EditsFile:
    def __init__(self, path: Path, name: str = "") -> None:
        self.name, self.edits = name or str(path), read_stored(path, Edits)
        self._digest = digest(self.edits.model_dump())

    def is_in(self, ledger: Ledger) -> bool:
        return any(entry.uid == f"{self._digest}-0" for entry in ledger.entries)

    def gave(self, entry: Entry) -> bool:
        return entry.uid.startswith(self._digest)

    def lacking_in(
        self, ledger: Ledger, result: SavedResult, lines_of: Callable[[list[str]], dict[str, FoundLines]]
    ) -> Ledger:
        """Each entry has the same uid whenever the file is read, so that none is imported twice."""
        if self.is_in(ledger):
            return Ledger()
        decisions: list[tuple[str, Decision]] = []
        findings = {}
        if self.edits.result != result.id:
            decisions = [(word, each) for word, edits in self.edits.words.items() for each in _stranded(edits)]
        else:
            words = {word.word for word in result.words}
            for word in self.edits.words.keys() - words:
                raise InputError(f"{self.name}: " + unknown("word", word, words))
            for word, found in lines_of(list(self.edits.words)).items():
                self._check(found, self.edits.words[word])
                decisions += [(word, each.on(found)) for each in _decisions(found, self.edits.words[word])]
                findings[found.basis] = Finding.of(found)
        prefix = self._digest if findings else f"{self._digest}-stranded"
        return Ledger([Entry.now(*each, uid=f"{prefix}-{n}") for n, each in enumerate(decisions)], findings)

    def _check(self, found: FoundLines, edits: WordEdits) -> None:
        """The report never saved either of these faults."""
        for name in edits.moves.keys() - found.positions.keys():
            raise InputError(f"{self.name}: '{found.word.word}' has no usage or sense '{name}'. Remove that edit.")
        numbers = set(edits.merges)
        for _ in edits.merges:
            numbers = {edits.merges[number] for number in numbers} & edits.merges.keys()
        if numbers:
            raise InputError(f"{self.name}: the merges of '{found.word.word}' go round in a circle. Remove one.")


def _moves(edits: WordEdits) -> dict[int, list[str]]:
    moves = defaultdict(list)
    for name, number in edits.moves.items():
        moves[number].append(name)
    return moves


def _decisions(found: FoundLines, edits: WordEdits) -> Iterator[Decision]:
    """Names come before merges, since a sense that takes another in keeps its own."""
    numbers, moves = {sense.number for sense in found.word.senses}, _moves(edits)

    def key(number: int) -> str:
        return found_key(found.basis, number) if number in numbers else made_key(digest(found.basis, number)[:12])

    for number in sorted({*moves, *edits.merges, *edits.merges.values(), *edits.names}):
        lines = [Quote.of(found.lines[found.positions[name]]) for name in moves.get(number, [])]
        if number not in numbers:
            summary = f"Made sense {number} from {counted(lines)} (imported)."
            yield Decision(action="new-sense", summary=summary, sense=key(number), lines=lines, number=number)
        elif lines:
            summary = f"Moved {counted(lines)} to sense {number} (imported)."
            yield Decision(action="move", summary=summary, sense=key(number), lines=lines)
    for number, name in edits.names.items():
        summary = f"Renamed sense {number} as “{name}” (imported)."
        yield Decision(action="rename", summary=summary, sense=key(number), text=name)
    for number, into in edits.merges.items():
        summary = f"Merged sense {number} into sense {into} (imported)."
        keys = [key(number), key(into)]
        yield Decision(action="merge", summary=summary, sense=keys[0], others=keys[1:], joined=keys)


def _stranded(edits: WordEdits) -> list[Decision]:
    """Without their result, the numbers of senses mean nothing. The edits are only put in words."""
    summaries = [f"Moved {first_few(names, len(names))} to sense {n}" for n, names in _moves(edits).items()]
    summaries += [f"Merged sense {number} into sense {into}" for number, into in edits.merges.items()]
    summaries += [f"Renamed sense {number} as “{name}”" for number, name in edits.names.items()]
    return [Decision(action="stranded", summary=f"{each} (imported).", text=OTHER_RESULT) for each in summaries]
