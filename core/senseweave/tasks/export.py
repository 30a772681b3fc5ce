"""Senses with their best examples, as a table or as a dictionary."""

import re
from pathlib import Path

from senseweave.base.errors import SpecError, unknown
from senseweave.base.files.output import write_folder
from senseweave.base.runtime import StrPath
from senseweave.report.sense_table import EXAMPLES, for_excel, senses_csv
from senseweave.report.tei import senses_tei
from senseweave.senses.edits import edited_result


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
        write_folder(Path(out).parent, {Path(out).name: for_excel(text) if name == "csv" else text}, overwrite)
    return text
