"""Errors that are the user's to fix, and so print without a traceback."""

import difflib
from collections.abc import Iterable


class SenseweaveError(Exception):
    """The message says where the fault is, what causes it and what to do."""


class InputError(SenseweaveError):
    """A data file cannot be used."""


class SpecError(SenseweaveError):
    """A spec or an argument is wrong."""


class PluginError(SenseweaveError):
    """A plugin failed or broke its contract."""


def near_matches(name: str, choices: Iterable[str], count: int = 1) -> list[str]:
    return difflib.get_close_matches(name, list(choices), n=count, cutoff=0.5)


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Say that a name is not among the choices, with the nearest one."""
    listed = sorted(choices)
    message = f"unknown {what} '{name}'."
    for match in near_matches(str(name).lower(), listed):
        message += f" Did you mean '{match}'?"
    return f"{message} Choices: {first_few(listed, 40) or 'none'}."


def first_few(items: Iterable[object], count: int = 5) -> str:
    listed = [str(item) for item in items]
    more = f" and {len(listed) - count:,} more" if len(listed) > count else ""
    return ", ".join(listed[:count]) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
