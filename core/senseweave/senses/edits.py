"""A lexicographer's edits, as the report saves them, applied to a result."""

from pathlib import Path

from pydantic import ConfigDict, PositiveInt

from senseweave.base.errors import InputError, unknown
from senseweave.base.feedback import log
from senseweave.base.runtime import StrPath
from senseweave.senses.saved import SavedResult, SavedUsage, Sense, Stored, WordSenses, read_result, read_stored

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
    senses = {number: Sense(number=number, name=f"sense {number}", size=0, share=0) for number in edits.moves.values()}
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

    usages = [
        usage.model_copy(update={"sense": survivor(edits.moves.get(usage.id, usage.sense))}) for usage in word.usages
    ]
    sizes = dict.fromkeys(senses, 0)
    for sense in senses.values():
        sizes[survivor(sense.number)] += sense.size
    for before, after in zip(word.usages, usages, strict=True):
        sizes[survivor(before.sense)] -= 1
        sizes[after.sense] += 1
    kept = sorted({usage.sense for usage in usages})
    total = sum(sizes[number] for number in kept)
    merged = [
        _merged(
            [senses[number], *(s for s in senses.values() if survivor(s.number) == number != s.number)], usages
        ).model_copy(
            update={
                "name": edits.names.get(number) or senses[number].name,
                "size": sizes[number],
                "share": sizes[number] / total,
            }
        )
        for number in kept
    ]
    return word.model_copy(update={"senses": merged, "usages": usages})


def _merged(parts: list[Sense], usages: list[SavedUsage]) -> Sense:
    """The first sense, with the collocates and examples of all taken in turn."""

    def in_turn(lists: list[list[str]]) -> list[str]:
        return list(dict.fromkeys(each[n] for n in range(max(map(len, lists))) for each in lists if n < len(each)))

    members = [usage.id for usage in usages if usage.sense == parts[0].number]
    typical = [usage for usage in in_turn([part.typical for part in parts]) if usage in members]
    return parts[0].model_copy(update={"collocates": in_turn([part.collocates for part in parts]), "typical": typical})
