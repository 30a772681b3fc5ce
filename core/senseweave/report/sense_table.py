"""Senses with their best examples, as CSV."""

from senseweave.base.files.output import table_text
from senseweave.senses.saved import SavedResult

EXAMPLES = 3


def senses_csv(result: SavedResult, examples: int = EXAMPLES) -> str:
    rows = []
    for word in result.words:
        for sense in word.senses:
            row = {
                "word": word.word,
                "sense": sense.number,
                "name": sense.name,
                "usages": sense.size,
                "share": sense.share,
            }
            row |= {"stability": sense.stability, "collocates": ", ".join(sense.collocates)}
            for number, usage in enumerate(word.examples(sense, examples), 1):
                row |= {f"example_{number}": usage.text, f"source_{number}": usage.citation}
            rows.append(row)
    return table_text(rows)
