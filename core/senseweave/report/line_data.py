"""A word's lines, as the pages take them: in columns, and known by their rows."""

from collections.abc import Iterable, Sequence
from typing import Any

from senseweave.report.page import snippet
from senseweave.senses.lines import Line
from senseweave.senses.saved import SavedUsage, WordSenses

Data = dict[str, Any]
LISTED_CHARACTERS = 300
"""On each side of the word. It is more than nearly any sentence has."""


def line_text(line: Line | SavedUsage) -> list[str]:
    return snippet(line.text, line.start, line.end, LISTED_CHARACTERS)


def lines_data(lines: Sequence[Line]) -> Data:
    """What no edit changes."""
    names = sorted({name for line in lines for name in line.attributes} - {"period"})
    return {
        "ids": [line.id for line in lines],
        "texts": list(map(line_text, lines)),
        "source": _column(line.source for line in lines),
        "attributes": [
            ("period", _column(line.period for line in lines)),
            *((name, _column(line.attributes.get(name, "") for line in lines)) for name in names),
        ],
    }


def places_data(word: WordSenses | None, lines: Sequence[Line]) -> Data:
    """Where each line stands among the senses, and where the sampled ones stand on the map."""
    saved = {usage.id: usage for usage in word.usages} if word else {}
    sample = {row: saved[line.id] for row, line in enumerate(lines) if line.is_sampled and line.id in saved}
    golds = {name: usage.gold for name, usage in saved.items() if usage.gold}
    return {
        "sense": _column(line.sense for line in lines),
        "subsense": _column(line.subsense for line in lines),
        "state": _column(line.state for line in lines),
        "rival": _column(line.rival for line in lines),
        "gold": _column(golds.get(line.id, "") for line in lines),
        "sample": {"rows": list(sample)}
        | {name: [getattr(usage, name) for usage in sample.values()] for name in ("x", "y", "leaf", "typicality")},
    }


def _column(values: Iterable[str]) -> Data:
    codes: dict[str, int] = {}
    return {"codes": [codes.setdefault(value, len(codes)) for value in values], "values": list(codes)}
