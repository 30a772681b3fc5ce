"""Senses with their best examples, as CSV."""

from typing import Any

from senseweave.base.files.output import table_text
from senseweave.report.wording import collocates_by_relation, sample_note, spread_lines
from senseweave.senses.saved import SavedResult, SavedUsage, Sense, WordSenses, subsense_label

EXAMPLES = 3
BYTE_ORDER_MARK = "\ufeff"


def senses_csv(result: SavedResult, examples: int = EXAMPLES) -> str:
    rows = [_row(word, sense, examples) for word in result.words for sense in word.senses]
    # Examples come last, in the order of their numbers, however few the first sense has.
    columns = max((list(row) for row in rows), key=len, default=[])
    return table_text(rows, columns=columns)


def for_excel(table: str) -> str:
    """Excel reads a CSV file as UTF-8 only if it has a byte order mark. A table in ASCII needs none."""
    return table if table.isascii() else BYTE_ORDER_MARK + table


def _row(word: WordSenses, sense: Sense, examples: int) -> dict[str, Any]:
    subsenses = [
        f"{subsense_label(sense.number, each.number)}. {each.name} ({each.size}): "
        + (f"{each.definition}: " if each.definition else "")
        + "".join(map(_marked, word.entry_examples(sense, 1, each)))
        for each in sense.subsenses
    ]
    row = {
        "word": word.word,
        "sense": sense.number,
        "name": sense.name,
        "usages": sense.size,
        "share": sense.share,
        "stability": sense.stability,
        "collocates": ", ".join(sense.collocates),
        "kind": sense.kind,
        "pos": sense.pos,
        "gloss": sense.gloss.gloss if sense.gloss else "",
        "subsenses": " | ".join(subsenses),
        "sketch": " | ".join(f"{relation}: {words}" for relation, words in collocates_by_relation(sense).items()),
        "spread": " | ".join(spread_lines(sense)),
        "sample": sample_note(word),
        "definition": sense.definition,
        "verdict": sense.verdict,
        "verdict_entry": sense.verdict_entry,
    }
    for number, usage in enumerate(word.entry_examples(sense, examples), 1):
        row |= {f"example_{number}": usage.text, f"marked_{number}": _marked(usage), f"source_{number}": usage.citation}
    return row


def _marked(usage: SavedUsage) -> str:
    if usage.start == usage.end:
        return usage.text
    return f"{usage.text[: usage.start]}[[{usage.text[usage.start : usage.end]}]]{usage.text[usage.end :]}"
