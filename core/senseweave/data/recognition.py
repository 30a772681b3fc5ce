"""Choosing, among readers or dictionaries, the one that recognizes a file."""

from typing import Any, TypeVar

from senseweave.base.errors import InputError, PluginError
from senseweave.base.feedback import log
from senseweave.components.registry import registry
from senseweave.data.dictionary import Dictionary
from senseweave.data.reader import Reader

R = TypeVar("R", bound=Reader | Dictionary)


def usable(kind: type[R]) -> list[R]:
    """By falling priority. One with a required parameter is only used where a spec names it."""
    classes = sorted(registry().classes(kind), key=lambda cls: -cls.priority)
    return [cls() for cls in classes if not any(field.is_required() for field in cls.model_fields.values())]


def recognize(file: Any, name: str, candidates: list[R]) -> R | None:
    """A candidate that raises is removed from the list, so that it cannot break a run that does not need it."""
    willing: list[R] = []
    for candidate in list(candidates):
        if willing and candidate.priority < willing[0].priority:
            break
        try:
            with candidate.blamed():
                willing += [candidate] if candidate.recognizes(file) else []
        except PluginError as error:
            log.warning("%s. It is passed over.", error)
            candidates.remove(candidate)
    if len(willing) > 1:
        names = " and ".join(f"'{each.name}' (from {each.origin()})" for each in willing)
        raise InputError(f"{name}: {names} both recognize this file. Give one a higher priority, or uninstall one.")
    return willing[0] if willing else None
