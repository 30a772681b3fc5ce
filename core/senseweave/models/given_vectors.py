"""Vectors that came with the data. They are filed under each usage's content, so that no method sees an id."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields

import numpy as np

from senseweave.base.arrays import Floats, pack_json, unpack_json
from senseweave.base.errors import SenseweaveError, SpecError, first_few, unknown
from senseweave.base.fingerprint import digest
from senseweave.models.background import Background
from senseweave.text.usage import Usage


@dataclass(frozen=True)
class BackgroundWithVectors(Background):
    entries: Mapping[str, str] = field(default_factory=dict)
    """The cache entry of each named set. The arrays stay there, since a background travels with every task."""


def with_vectors(background: Background, usages: Sequence[Usage], sets: Mapping[str, Floats]) -> Background:
    """Each set has a row for each usage. Usages that no method can tell apart share the first one's."""
    keys, first = np.unique([usage.key for usage in usages], return_index=True)
    entries = {}
    for name, matrix in sets.items():
        arrays = {"keys": pack_json(keys.tolist()), "matrix": matrix[first]}
        entries[name] = digest([(str(a.dtype), hashlib.sha256(a.tobytes()).hexdigest()) for a in arrays.values()])
        background.cache.hold(background.cache.path("vectors", entries[name]))
        background.cache.fetch("vectors", entries[name], arrays.copy)
    plain = {each.name: getattr(background, each.name) for each in fields(Background)}
    return BackgroundWithVectors(**plain, entries=entries)


def vector_entries(background: Background) -> Mapping[str, str]:
    return background.entries if isinstance(background, BackgroundWithVectors) else {}


def given_vectors(usages: Sequence[Usage], background: Background, name: str | None = None) -> Floats:
    """A row for each usage, from the file that `data.vectors` gives under this name, or from its only file."""
    entries = vector_entries(background)
    if not entries:
        raise SpecError(
            "this view needs vectors that come with the data. Name their file in data.vectors or --vectors."
        )
    if name is None and len(entries) > 1:
        raise SpecError(f"data.vectors lists several files. Set the view's 'source' to one of {first_few(entries)}.")
    if name is not None and name not in entries:
        raise SpecError(unknown("name in data.vectors", name, entries))
    entry = entries[name] if name is not None else next(iter(entries.values()))

    def load() -> tuple[dict[str, int], Floats]:
        if (arrays := background.cache.load("vectors", entry)) is None:
            raise SenseweaveError(
                f"{background.cache.folder}: the vectors are not in this cache. All workers must share it."
            )
        return {key: row for row, key in enumerate(unpack_json(arrays["keys"]))}, arrays["matrix"]

    rows, matrix = background.cache.remember(f"vectors {entry}", load)
    for usage in usages:
        if usage.key not in rows:
            raise SpecError(f"precomputed vectors cover the data's own usages, and not {usage.text[:60]!r}.")
    return matrix[[rows[usage.key] for usage in usages]]
