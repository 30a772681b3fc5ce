"""Array types, and packing of strings and sparse matrices into plain arrays."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Arrays = Mapping[str, NDArray[Any]]
Matrix = Any  # a 2-D NumPy array or a SciPy sparse array


def pack_json(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), dtype=np.uint8)


def unpack_json(packed: NDArray[Any]) -> Any:
    return json.loads(packed.tobytes())


def pack_matrix(matrix: Matrix) -> dict[str, NDArray[Any]]:
    if isinstance(matrix, np.ndarray):
        return {"dense": matrix}
    parts = {name: getattr(matrix, name) for name in ("data", "indices", "indptr")}
    return {**parts, "shape": np.array(matrix.shape)}


def unpack_matrix(arrays: Arrays) -> Matrix:
    if "dense" in arrays:
        return arrays["dense"]
    from scipy.sparse import csr_array

    parts = (arrays["data"], arrays["indices"], arrays["indptr"])
    return csr_array(parts, shape=tuple(arrays["shape"]))


def dense(matrix: Matrix) -> Floats:
    return np.asarray(matrix if isinstance(matrix, np.ndarray) else matrix.toarray())


def reciprocal(values: NDArray[Any]) -> Floats:
    """1 / values, with 0 where a value is 0."""
    result = np.zeros(np.shape(values), dtype=np.result_type(values, np.float32))
    np.divide(1, values, out=result, where=values != 0)
    return result


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale each row to length 1. Zero rows stay zero."""
    scale = reciprocal(np.sqrt((matrix * matrix).sum(axis=1)))[:, None]
    return matrix * scale if isinstance(matrix, np.ndarray) else matrix.multiply(scale).tocsr()


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    view = array.view()
    view.flags.writeable = False
    return view
