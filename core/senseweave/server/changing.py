"""The changes that the page may ask for. Each is one call of the workbench."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from senseweave.base.errors import SpecError, unknown
from senseweave.senses.decisions import Step
from senseweave.tasks.workbench import Workbench

Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
M = TypeVar("M", bound=BaseModel)
DECISIONS = {
    "move": {"lines", "sense"},
    "new_sense": {"lines"},
    "discard": {"lines"},
    "rename": {"sense", "name"},
    "define": {"sense", "definition"},
    "set_pos": {"sense", "pos"},
    "choose_examples": {"sense", "lines"},
    "merge": {"sense", "into"},
    "nest": {"sense", "under"},
    "reorder": {"senses"},
    "judge": {"sense", "verdict", "entry"},
    "resort": set(),
    "split": {"sense"},
}
"""The methods of `Workbench` that may be called, and what each takes beside the word."""


class AboutWord(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    word: Word


class Details(AboutWord):
    lines: list[str] = []
    senses: list[str] = []
    sense: str = ""
    into: str = ""
    under: str | None = None
    name: str = ""
    definition: str = ""
    pos: str = ""
    verdict: str = ""
    entry: str = ""


class Undoing(BaseModel):
    model_config = AboutWord.model_config

    step: int | None = None
    word: Word | None = None


def parsed(model: type[M], content: bytes | Mapping[str, str]) -> M:
    try:
        return model.model_validate_json(content) if isinstance(content, bytes) else model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        raise SpecError(f"{'.'.join(map(str, first['loc'])) or 'the request'}: {first['msg']}.") from None


def decide(bench: Workbench, action: str, body: bytes) -> dict[str, Any]:
    if action not in DECISIONS:
        raise SpecError(unknown("action", action, DECISIONS))
    details, wanted = parsed(Details, body), {"word", *DECISIONS[action]}
    if details.model_fields_set != wanted:
        raise SpecError(f"{action} takes exactly these: {', '.join(sorted(wanted))}.")
    step = getattr(bench, action)(**details.model_dump(include=wanted))
    return _told(step) if step else {"text": "No line needed to move. Judge some more, and try again."}


def undo(bench: Workbench, body: bytes) -> dict[str, Any]:
    asked = parsed(Undoing, body)
    return _told(bench.undo(asked.step, word=asked.word), "Undone: ")


def redo(bench: Workbench, body: bytes) -> dict[str, Any]:
    if (step := parsed(Undoing, body).step) is None:
        raise SpecError("say which step to redo.")
    return _told(bench.redo(step))


def import_edits(bench: Workbench, body: bytes) -> dict[str, Any]:
    steps = bench.import_edits(body)
    lapsed = sum(bool(step.problem) for step in steps)
    return {"text": f"Edits imported: {len(steps):,}." + (f" Of these, {lapsed:,} no longer apply." if lapsed else "")}


def _told(step: Step, opening: str = "") -> dict[str, Any]:
    return {"text": opening + step.summary, "step": step.id, "is_undone": step.is_undone}
