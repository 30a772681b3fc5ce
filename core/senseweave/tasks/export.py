"""Senses with their best examples, as a table or as a dictionary."""

import re
from pathlib import Path

from senseweave.base.errors import SpecError, unknown
from senseweave.base.files.output import write_folder
from senseweave.base.runtime import StrPath
from senseweave.report.sense_table import EXAMPLES, for_excel, senses_csv
from senseweave.report.tei import senses_tei
from senseweave.senses.saved import SavedResult
from senseweave.tasks.decided import candidates_csv
from senseweave.tasks.induction import load_result


def export(
    result: StrPath,
    format: str = "csv",
    out: StrPath | None = None,
    *,
    edits: StrPath | None = None,
    examples: int = EXAMPLES,
    overwrite: bool = False,
) -> str:
    """The senses of a saved result, after its decisions, as `csv` or `tei-lex0`, or its `candidates` with verdicts.

    They are also written to `out` if given.
    """
    name = _format_name(format)
    text = exported(load_result(result, edits).saved, name, examples)
    if out is not None:
        write_folder(Path(out).parent, {Path(out).name: text if name == "tei-lex0" else for_excel(text)}, overwrite)
    return text


def exported(result: SavedResult, format: str, examples: int) -> str:
    return WRITERS[_format_name(format)](result, max(examples, 0))


def _format_name(format: str) -> str:
    name = "tei-lex0" if re.sub("[^a-z]", "", format.lower()) in ("tei", "teilex") else format.lower()
    if name not in WRITERS:
        raise SpecError(unknown("format", format, WRITERS))
    return name


def _candidates_csv(result: SavedResult, examples: int) -> str:
    if not result.is_of_novel:
        raise SpecError("only a result of `novel` has candidates. Export this one as csv or tei-lex0.")
    return candidates_csv(result)


WRITERS = {"csv": senses_csv, "tei-lex0": senses_tei, "candidates": _candidates_csv}
