"""Senses with their best examples, as a table or as a dictionary."""

import re
from pathlib import Path

from senseweave.errors import SpecError, unknown
from senseweave.files.output import table_text, write_folder
from senseweave.induction.edits import edited_result
from senseweave.induction.saved import SavedResult
from senseweave.induction.tei import senses_tei
from senseweave.runtime import StrPath

EXAMPLES = 3


def export(
    result: StrPath,
    format: str = "csv",
    out: StrPath | None = None,
    *,
    edits: StrPath | None = None,
    examples: int = EXAMPLES,
    overwrite: bool = False,
) -> str:
    """The senses of a saved result, after any edits, as `csv` or `tei-lex0`. Also written to `out` if given."""
    writers = {"csv": senses_csv, "tei-lex0": senses_tei}
    name = "tei-lex0" if re.sub("[^a-z]", "", format.lower()) in ("tei", "teilex") else format.lower()
    if name not in writers:
        raise SpecError(unknown("format", format, writers))
    text = writers[name](edited_result(result, edits), max(examples, 0))
    if out is not None:
        write_folder(Path(out).parent, {Path(out).name: text}, overwrite)
    return text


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
