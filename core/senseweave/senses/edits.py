"""A lexicographer's edits, as the report saves them, applied to a result."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from pydantic import ConfigDict, PositiveInt

from senseweave.base.errors import InputError, unknown
from senseweave.base.feedback import log
from senseweave.base.runtime import StrPath
from senseweave.senses.saved import (
    SUBSENSE_LETTERS,
    SavedResult,
    SavedUsage,
    Sense,
    Stored,
    Subsense,
    WordSenses,
    read_result,
    read_stored,
)
from senseweave.senses.sketch import sketch
from senseweave.senses.spread import Spread

EDITS_FILE = "edits.json"


class WordEdits(Stored):
    model_config = ConfigDict(extra="forbid")

    moves: dict[str, PositiveInt] = {}
    """From a usage's id to a sense's number, which may be a new one."""
    merges: dict[int, int] = {}
    """From a sense to the one that takes it in. Merges apply after moves."""
    names: dict[int, str] = {}


class Edits(Stored):
    format: str = "senseweave-edits"
    version: int = 1
    result: str
    words: dict[str, WordEdits]


def edited_result(folder: StrPath, edits: StrPath | None = None) -> SavedResult:
    """A saved result with the given edits, or with those in its folder if there are any."""
    result, path = read_result(Path(folder)), Path(edits or Path(folder, EDITS_FILE))
    if edits is None and not path.exists():
        return result
    changes = read_stored(path, Edits)
    if changes.result != result.id:
        raise InputError(
            f"{path}: these edits were made to other senses than those in {folder}. Use them with their own result."
        )
    for word in changes.words.keys() - {word.word for word in result.words}:
        raise InputError(f"{path}: " + unknown("word", word, (word.word for word in result.words)))
    log.info("Applying the edits in %s.", path)
    words = [
        _edited(word, changes.words[word.word], path) if word.word in changes.words else word for word in result.words
    ]
    return result.model_copy(update={"words": words})


def _edited(word: WordSenses, edits: WordEdits, path: Path) -> WordSenses:
    senses = {
        number: Sense(number=number, name=f"sense {number}", size=0, share=0, pos=word.pos)
        for number in edits.moves.values()
    }
    senses |= {sense.number: sense for sense in word.senses}
    absent = [*(edits.moves.keys() - {usage.id for usage in word.usages}), *({*edits.merges.values()} - senses.keys())]
    if absent:
        raise InputError(f"{path}: '{word.word}' has no usage or sense '{absent[0]}'. Remove that edit.")

    def survivor(number: int) -> int:
        for _ in range(len(edits.merges) + 1):
            if number not in edits.merges:
                return number
            number = edits.merges[number]
        raise InputError(f"{path}: the merges of '{word.word}' go round in a circle. Remove one.")

    homes = [survivor(edits.moves.get(usage.id, usage.sense)) for usage in word.usages]
    merged = []
    usages: dict[str, SavedUsage] = {}
    for number in sorted(set(homes)):
        parts = [senses[number], *(s for s in senses.values() if survivor(s.number) == number != s.number)]
        members = [usage for usage, home in zip(word.usages, homes, strict=True) if home == number]
        sense, members = _merged(word, parts, members)
        name = edits.names.get(number)
        # To name the unclear usages is to say that they are a sense.
        kind = "sense" if name and sense.kind == "unclear" else sense.kind
        merged.append(sense.model_copy(update={"name": name or sense.name, "kind": kind}))
        usages |= {usage.id: usage for usage in members}
    total = sum(sense.size for sense in merged)
    merged = [sense.model_copy(update={"share": sense.size / total}) for sense in merged]
    return word.model_copy(update={"senses": merged, "usages": [usages[usage.id] for usage in word.usages]})


def _merged(word: WordSenses, parts: list[Sense], members: list[SavedUsage]) -> tuple[Sense, list[SavedUsage]]:
    """The first sense with all that the others had, and its members. These may have been moved in from anywhere."""

    def in_turn(lists: list[list[str]]) -> list[str]:
        return list(dict.fromkeys(each[n] for n in range(max(map(len, lists))) for each in lists if n < len(each)))

    numbers, ids = {part.number for part in parts}, {usage.id for usage in members}
    arrived = [usage for usage in members if usage.sense not in numbers]
    gone = [usage for usage in word.usages if usage.sense in numbers and usage.id not in ids]
    subsenses = _subsenses(parts, members, gone)
    renumbered = {place: subsense.number for place, subsense in subsenses.items()}
    members = [
        usage.model_copy(
            update={"sense": parts[0].number, "subsense": renumbered.get((usage.sense, usage.subsense), 0)}
        )
        for usage in members
    ]
    changes = {
        "size": sum(part.size for part in parts) + len(arrived) - len(gone),
        "collocates": in_turn([part.collocates for part in parts]),
        "typical": [usage for usage in in_turn([part.typical for part in parts]) if usage in ids],
        "borderline": [usage for usage in parts[0].borderline if usage in ids],
        "subsenses": list(subsenses.values()),
        "sketch": sketch(members, word.frequencies),
        "spread": _spread(parts, arrived, gone),
    }
    return parts[0].model_copy(update=changes), members


def _subsenses(
    parts: Sequence[Sense], members: Sequence[SavedUsage], gone: Sequence[SavedUsage]
) -> dict[tuple[int, int], Subsense]:
    """Those that still have a member, numbered afresh, under their former sense and number."""
    held, lost = (Counter((usage.sense, usage.subsense) for usage in each) for each in (members, gone))
    found: dict[tuple[int, int], Subsense] = {}
    for part in parts:
        for subsense in part.subsenses:
            place = part.number, subsense.number
            if held[place] and len(found) < len(SUBSENSE_LETTERS):
                found[place] = Subsense(number=len(found) + 1, name=subsense.name, size=subsense.size - lost[place])
    return found


def _spread(parts: Sequence[Sense], arrived: Sequence[SavedUsage], gone: Sequence[SavedUsage]) -> Spread:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for part in parts:
        for name, values in part.spread.items():
            counts[name].update(values)
    for usages, change in ((arrived, 1), (gone, -1)):
        for usage in usages:
            for name, value in usage.attributes.items():
                counts[name][value] += change
    return {name: dict(sorted((+values).items())) for name, values in sorted(counts.items()) if +values}
