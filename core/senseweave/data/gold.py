"""Gold senses at a coarser grain."""

from dataclasses import replace

from senseweave.errors import InputError
from senseweave.text.records import Record

# An Iwanami sense id reads word-subentry-major-middle-minor.
ID_PARTS = {"major": 3, "middle": 4}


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
