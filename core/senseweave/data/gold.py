"""Gold senses from a separate key, and at a coarser grain."""

from collections.abc import Sequence
from dataclasses import replace

from senseweave.data.dataset import Word
from senseweave.errors import InputError
from senseweave.scoring.keys import Key
from senseweave.text.records import Record

# An Iwanami sense id reads word-subentry-major-middle-minor.
ID_PARTS = {"major": 3, "middle": 4}


def with_gold(words: Sequence[Word], key: Key) -> list[Word]:
    labelled = [
        replace(word, records=[replace(r, senses=key.answer(r.word, r.id)) for r in word.records]) for word in words
    ]
    if not any(record.senses for word in labelled for record in word.records):
        raise InputError(f"{key.path}: this key has none of the usages' ids, such as '{words[0].records[0].id}'.")
    return labelled


def at_grain(record: Record, grain: str) -> Record:
    if grain not in ID_PARTS:
        return record
    senses: dict[str, float] = {}
    for sense, weight in record.senses.items():
        if len(parts := sense.split("-")) < 5:
            raise InputError(
                f"{record.place}: grain '{grain}' needs sense ids like 31472-0-1-1-3, not '{sense}'. Remove 'grain'."
            )
        coarse = "-".join(parts[: ID_PARTS[grain]] + parts[5:])
        senses[coarse] = max(weight, senses.get(coarse, 0))
    return replace(record, senses=senses)
