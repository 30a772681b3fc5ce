"""Tables and vectors that are given as Python objects. Each becomes a file in the cache, and is read like any other."""

import hashlib
import io
import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from senseweave.base.atomic import atomic_file
from senseweave.base.cache import Cache
from senseweave.base.errors import InputError

SECTION = "given"


def is_frame(value: object) -> bool:
    """Whether it is a data frame of pandas or Polars, neither of which need be installed."""
    return hasattr(value, "columns") and hasattr(value, "to_dict") and not isinstance(value, type)


def is_rows(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and isinstance(value[0], Mapping)


def is_vectors_by_id(value: object) -> bool:
    first = next(iter(value.values()), None) if isinstance(value, Mapping) else None
    return not is_frame(first) and (hasattr(first, "__array__") or isinstance(first, list) and not is_rows(first))


def table_file(table: Any, is_key: bool = False) -> Path:
    """JSON Lines, so that the line which an error names is the row, counted from 1."""
    lines = []
    for number, row in enumerate(_frame_rows(table) if is_frame(table) else table, 1):
        if not isinstance(row, Mapping):
            raise InputError(f"row {number} of the table is {type(row).__name__}, but each row must be a dict.")
        cells = {str(name): _plain(cell) for name, cell in row.items()}
        if is_key and {"id", "sense"} <= cells.keys() and not {"text", "cluster"} & cells.keys():
            cells["cluster"] = cells.pop("sense")  # which is what a table of labels alone calls them
        lines.append(json.dumps(cells, default=str) + "\n")
    if not lines:
        raise InputError("the table has no rows.")
    return _stored("table.jsonl", "".join(lines).encode())


def vectors_file(vectors: Mapping[Any, Any]) -> Path:
    try:
        matrix = np.array([np.asarray(vector) for vector in vectors.values()])
    except ValueError:
        raise InputError("the vectors differ in length. Give every id as many numbers.") from None
    if matrix.dtype.kind not in "biuf":
        raise InputError("the vectors hold something other than numbers.")
    stream = io.BytesIO()
    np.savez(stream, ids=np.array([str(usage) for usage in vectors]), vectors=matrix)
    return _stored("vectors.npz", stream.getvalue())


def was_in_memory(path: Path) -> bool:
    return path.parent.parent == Cache.default().folder / SECTION


def _frame_rows(frame: Any) -> Any:
    if hasattr(frame, "to_dicts"):
        return frame.to_dicts()
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if not frame.columns.is_unique:
        raise InputError(f"two columns are named '{frame.columns[frame.columns.duplicated()][0]}'. Rename one.")
    return (frame.reset_index(named) if named else frame).to_dict("records")


def _plain(cell: Any) -> Any:
    if hasattr(cell, "tolist"):
        cell = cell.tolist()
    pandas = sys.modules.get("pandas")
    if pandas and (cell is pandas.NA or cell is pandas.NaT):
        return None
    return None if isinstance(cell, float) and np.isnan(cell) else cell


def _stored(name: str, content: bytes) -> Path:
    section = Cache.default().folder / SECTION
    section.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = section / hashlib.sha256(content).hexdigest()[:16] / name
    path.parent.mkdir(exist_ok=True)
    with atomic_file(path) as stream:
        stream.write(content)
    return path
