"""The data behind the report of induced senses."""

from typing import Any

from senseweave.report.page import render_page, snippet
from senseweave.senses.saved import SavedResult, WordSenses


def senses_page(result: SavedResult) -> str:
    data = {"id": result.id, "preset": result.preset, "words": list(map(_word, result.words))}
    return render_page("senses", "Senses", result.language, data, ("edits", "charts", "concordance", "cards"))


def _word(word: WordSenses) -> dict[str, Any]:
    """Usages go as arrays, with each source once, which keeps a report of 100,000 usages small."""
    sources: dict[str, int] = {}
    usages = [
        [
            usage.id,
            usage.sense,
            snippet(usage.text, usage.start, usage.end),
            sources.setdefault(usage.citation, len(sources)),
            *(usage.gold, usage.period, usage.copies, usage.typicality, usage.x, usage.y, usage.leaf),
        ]
        for usage in word.usages
    ]
    return word.model_dump(exclude={"usages", "method"}) | {"usages": usages, "sources": list(sources)}
