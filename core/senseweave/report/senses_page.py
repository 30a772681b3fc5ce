"""The data behind the report of induced senses."""

from typing import Any

from senseweave.report.page import render_page, snippet
from senseweave.report.wording import sample_note
from senseweave.senses.saved import SavedResult, WordSenses


def senses_page(result: SavedResult) -> str:
    data = {"id": result.id, "preset": result.preset, "words": list(map(_word, result.words))}
    return render_page("senses", "Senses", result.language, data, ("edits", "charts", "concordance", "sketch", "cards"))


def _word(word: WordSenses) -> dict[str, Any]:
    """Usages go as arrays, with each source and collocation once, which keeps a report of 100,000 usages small."""
    sources: dict[str, int] = {}
    collocations: dict[tuple[str, str], int] = {}
    attributes: dict[tuple[str, str], int] = {}
    usages = [
        [
            usage.id,
            usage.sense,
            snippet(usage.text, usage.start, usage.end),
            sources.setdefault(usage.citation, len(sources)),
            *(usage.gold, usage.period, usage.copies, usage.typicality, usage.x, usage.y, usage.leaf),
            *(usage.subsense, usage.phrase, usage.merit),
            [collocations.setdefault(pair, len(collocations)) for pair in usage.collocations],
            [attributes.setdefault(pair, len(attributes)) for pair in usage.attributes.items()],
        ]
        for usage in word.usages
    ]
    # The page counts collocates itself, so that they follow the edits.
    return word.model_dump(
        exclude={"usages": True, "method": True, "frequencies": True, "senses": {"__all__": {"sketch"}}}
    ) | {
        "usages": usages,
        "sources": list(sources),
        "collocations": [(relation, other, word.frequencies.get(other, 0)) for relation, other in collocations],
        "attributes": list(attributes),
        "sampleNote": sample_note(word),
    }
