"""Reading precomputed vectors, and joining them to usages on their ids."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.cache import DAMAGED
from senseweave.base.errors import InputError, first_few
from senseweave.base.files.sources import single_source
from senseweave.base.files.tables import read_table
from senseweave.text.records import Record

Names = list[tuple[str, str]]
"""The word, which may be empty, and the id of each vector."""

NPZ_REMEDY = "Write it with numpy.savez(file, ids=list_of_strings, vectors=matrix)."


def joined_vectors(path: Path, records: Sequence[Record]) -> Floats:
    """A row for each record. Rows that no record asks for are left out."""
    names, matrix = _from_npz(path) if path.suffix.lower() in (".npz", ".npy") else _from_table(path)
    for (_, usage), count in Counter(names).items():
        if count > 1:
            raise InputError(f"{path}: the id '{usage}' has {count} vectors. Keep one, or give each one's word too.")
    if not any(word for word, _ in names):
        for usage, count in Counter(record.id for record in records).items():
            if count > 1:
                raise InputError(f"{path}: several words have a usage '{usage}', so give each vector's word too.")
    row_of = {name: row for row, name in enumerate(names)}
    rows = np.array([row_of.get((r.word, r.id), row_of.get(("", r.id), -1)) for r in records])
    if missing := [f"'{records[n].id}' ({records[n].place})" for n in np.flatnonzero(rows < 0).tolist()]:
        raise InputError(
            f"{path}: there is no vector for {first_few(missing, 3)}. The ids here look like '{names[0][1]}'. "
            "Give every usage a vector under its id."
        )
    for row in rows[~np.isfinite(matrix[rows]).all(axis=1)]:
        raise InputError(f"{path}: the vector of '{names[row][1]}' holds NaN or infinity. Correct it.")
    return np.asarray(matrix[rows])


def _from_npz(path: Path) -> tuple[Names, Floats]:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            ids, matrix = arrays["ids"], arrays["vectors"]
            words = arrays["words"] if "words" in arrays else np.full(ids.shape, "")
    except (*DAMAGED, TypeError):
        raise InputError(f"{path}: this holds no plain arrays named 'ids' and 'vectors'. {NPZ_REMEDY}") from None
    is_table = matrix.ndim == 2 and matrix.size > 0 and ids.shape == words.shape == matrix.shape[:1]
    if not is_table or matrix.dtype.kind not in "biuf":
        raise InputError(
            f"{path}: there are {ids.size:,} ids for {matrix.dtype} vectors of shape {matrix.shape}. {NPZ_REMEDY}"
        )
    names = list(zip(words.astype(str).tolist(), ids.astype(str).tolist(), strict=True))
    return names, matrix.astype(np.result_type(matrix, np.float32))


def _from_table(path: Path) -> tuple[Names, Floats]:
    """The numbers are in a `vector` column, or else in all columns but `id` and `word`."""
    names: Names = []
    vectors: list[Floats] = []
    for row in read_table(single_source(path), ["id"]):
        if "vector" in row.cells:
            cells = re.findall(r"[^\s,\[\]]+", row["vector"])
        else:
            cells = list(row.others(("id", "word")).values())
        try:
            vectors.append(np.array(cells, dtype=float))
        except ValueError as error:
            raise row.error(f"{error}. Keep only id, word and numbers, or put those in a 'vector' column.") from None
        if not cells or len(cells) != len(vectors[0]):
            raise row.error(f"this vector has {len(cells)} numbers, and the first has {len(vectors[0])}. Correct it.")
        names.append((row.label("word"), row.required("id")))
    if not names:
        raise InputError(f"{path}: there are no vectors here.")
    return names, np.array(vectors)
