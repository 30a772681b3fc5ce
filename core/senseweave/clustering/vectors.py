"""Asking a view for vectors: checking what it returns, and caching it."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from senseweave.base.arrays import Matrix, pack_json, pack_matrix, read_only, unpack_json, unpack_matrix
from senseweave.base.fingerprint import digest
from senseweave.clustering.space import PRECISE_USAGES, NamedMatrix, Space
from senseweave.clustering.view import View
from senseweave.models.background import Background
from senseweave.models.counts import Vocabulary
from senseweave.models.given_vectors import vector_entries
from senseweave.text.usage import Usage


def as_matrix(given: object) -> Matrix:
    """A two-dimensional array of finite floats, dense or CSR. Raises ValueError for anything else."""
    if hasattr(given, "tocsr"):
        from scipy.sparse import csr_array

        matrix = csr_array(given, dtype=np.float64, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        values = matrix.data
    else:
        matrix = np.asarray(given)
        if matrix.dtype.kind not in "biuf":
            raise ValueError(f"{type(given).__name__} that does not hold numbers")
        matrix = values = read_only(matrix if matrix.dtype == np.float32 else matrix.astype(np.float64, copy=False))
    if matrix.ndim != 2:
        raise ValueError(f"an array of shape {matrix.shape}, not a matrix with a row for each usage")
    if not np.isfinite(values).all():
        raise ValueError("NaN or an infinite value")
    return matrix


def build_vectors(view: View, usages: Sequence[Usage], background: Background) -> NamedMatrix:
    with view.blamed():
        given = view.vectors(tuple(usages), background)
    try:
        if isinstance(given, list) and all(isinstance(row, Mapping) for row in given):
            bags = [{str(feature): weight for feature, weight in row.items()} for row in given]
            features = Vocabulary(sorted(set().union(*bags)))
            given = NamedMatrix(features.rows(bags), features.words)
        matrix, names = given if isinstance(given, NamedMatrix) else (given, None)
        matrix = as_matrix(matrix)
    except (ValueError, TypeError) as error:
        raise view.fault(f"returned unusable vectors for '{usages[0].word}': {error}.") from error
    if matrix.shape[0] != len(usages):
        raise view.fault(f"returned {matrix.shape[0]} rows for the {len(usages)} usages of '{usages[0].word}'.")
    if names is not None and len(names) != matrix.shape[1]:
        raise view.fault(f"named {len(names)} features for {matrix.shape[1]} columns.")
    return NamedMatrix(matrix, None if names is None else list(map(str, names)))


def usages_key(usages: Sequence[Usage], background: Background) -> str:
    return digest([usage.key for usage in usages], background.key, vector_entries(background))


def cached_space(view: View, usages: Sequence[Usage], background: Background, key: str) -> Space:
    """`key` is `usages_key(usages, background)`."""
    key, build = digest(key, view.cache_key), partial(build_vectors, view, usages, background)
    if (arrays := background.cache.load("views", key)) is not None:
        if "gram" in arrays:
            return Space(build, arrays["gram"])
        return Space(NamedMatrix(as_matrix(unpack_matrix(arrays)), unpack_json(arrays["features"])))
    space = Space(build())
    # Wide vectors would fill the disk, and clustering needs only their inner products.
    if space.size <= PRECISE_USAGES and space.matrix.size > 2048 * space.size:
        arrays = {"gram": space.gram}
    else:
        arrays = {**pack_matrix(space.matrix), "features": pack_json(space.features)}
    background.cache.store("views", key, arrays)
    return space
