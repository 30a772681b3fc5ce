"""Bringing a result that an earlier release saved up to the present format. Its id stays, so its edits still apply."""

from collections.abc import Callable
from typing import Any


def from_version_1(result: Any) -> None:
    """Every group was a sense, and every saved usage had been clustered."""
    for word in result["words"]:
        word["clustered"] = len(word["usages"])
        word["is_capped"] = word["occurrences"] == result["data"].get("max_usages")
        for sense in word["senses"]:
            sense["pos"] = word["pos"]
        for usage in word["usages"]:
            usage["merit"] = usage.get("typicality", 0)
        if not _tree_gives_senses(word):
            word["branches"] = []
            for usage in word["usages"]:
                usage["leaf"] = usage["sense"] - 1


def _tree_gives_senses(word: Any) -> bool:
    """The tree was saved as it stood before any refiner."""
    groups = {usage.get("leaf", 0): usage.get("leaf", 0) for usage in word["usages"]}
    for branch in word.get("branches", [])[: max(len(groups) - len(word["senses"]), 0)]:
        kept, absorbed = groups[branch["first"]], groups[branch["second"]]
        groups = {leaf: kept if group == absorbed else group for leaf, group in groups.items()}
    pairs = {(groups[usage.get("leaf", 0)], usage["sense"]) for usage in word["usages"]}
    return len(pairs) == len(word["senses"]) == len(set(groups.values()))


def from_version_2(result: Any) -> None:
    """Version 3 only adds optional fields. What is new is that its folder may hold decisions."""


MIGRATIONS: dict[int, Callable[[Any], None]] = {1: from_version_1, 2: from_version_2}
