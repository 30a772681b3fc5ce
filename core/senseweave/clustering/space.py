"""One view's vectors for one word, and the inner products and cosines between them."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Floats, Ints, Matrix, dense, read_only, reciprocal, unit_rows

# Up to this many usages, arithmetic is in double precision and rounded, so that equal cosines tie exactly.
PRECISE_USAGES = 2048
COSINE_DIGITS = 12
BLOCK_CELLS = 1 << 21
PAIR_ROWS = 512
CACHED_CELLS = 1 << 16  # a block that stays in the processor's cache from one step to the next
DENSE_SHARE = 0.04  # a column that so many of the rows have is multiplied faster as a dense one


class NamedMatrix(NamedTuple):
    """Vectors whose columns have names, with which reports can explain a cluster."""

    matrix: Matrix
    features: Sequence[str] | None


Vectors = Sequence[Mapping[str, float]] | NamedMatrix | Matrix


class Space:
    def __init__(self, vectors: NamedMatrix | Callable[[], NamedMatrix], gram: Floats | None = None) -> None:
        """Where the inner products are given, `vectors` may be a function that is only called if needed."""
        self._vectors = vectors
        if gram is not None:
            self.__dict__["gram"] = read_only(gram)
        self.size: int = len(gram) if gram is not None else self.matrix.shape[0]
        self.dtype = np.float64 if self.size <= PRECISE_USAGES else np.float32

    @property
    def matrix(self) -> Matrix:
        """The vectors as the view built them, dense or sparse."""
        return self._named.matrix

    @property
    def features(self) -> Sequence[str] | None:
        return self._named.features

    @cached_property
    def gram(self) -> Floats:
        """The inner products of all pairs."""
        operand = self._operand()
        return read_only(operand @ operand.T if isinstance(operand, np.ndarray) else _sparse_gram(operand))

    @cached_property
    def norms(self) -> Floats:
        return read_only(np.sqrt(self.gram.diagonal()) if self._is_small else self._polar[0])

    def cosines(self, rows: slice = slice(None), columns: slice = slice(None)) -> Floats:
        """A zero vector has cosine 0 with everything."""
        return settled(self._raw_cosines(rows, columns), COSINE_DIGITS)

    @cached_property
    def is_flat(self) -> bool:
        """Whether all pairs of usages are equally alike, as they are where the vectors are empty or constant."""
        if self.size < 3:
            return True
        noise = 16 * np.finfo(self.dtype).eps
        if np.ptp(self.cosines(slice(1), slice(1, 1000))) > noise:  # which nearly always settles it
            return False
        pairs: Floats = np.zeros(math.comb(self.size, 2), self.dtype)
        self.write_pairs(pairs)
        return bool(np.ptp(settled(pairs, COSINE_DIGITS)) <= noise)

    def part(self, rows: Ints) -> "Space":
        gram = self.gram.take(rows, axis=0).take(rows, axis=1) if self._is_small else None
        return Space(lambda: NamedMatrix(self.matrix[rows], self.features), gram)

    def first(self, count: int) -> "Space":
        """The `part` of the first rows, without a copy."""
        gram = self.gram[:count, :count] if self._is_small else None
        return Space(lambda: NamedMatrix(self.matrix[:count], self.features), gram)

    def write_pairs(self, out: Floats) -> None:
        """The unrounded cosines of all pairs of distinct usages, in the order of SciPy's condensed matrices."""
        filled, step = 0, _block_rows(self.size) if self._is_small else PAIR_ROWS
        for start in range(0, self.size, step):
            for number, row in enumerate(self._raw_cosines(slice(start, start + step), slice(start, None)), 1):
                later = row[number:]
                out[filled : filled + len(later)] = later
                filled += len(later)

    def _raw_cosines(self, rows: slice, columns: slice) -> Floats:
        if self._is_small:
            scales = self._scale[rows, None] * self._scale[columns]
            return np.multiply(self.gram[rows, columns], scales, out=scales)
        units = self._polar[1]
        return dense(units[rows] @ units[columns].T)

    @cached_property
    def _scale(self) -> Floats:
        return reciprocal(self.norms)

    @cached_property
    def _polar(self) -> tuple[Floats, Matrix]:
        """Lengths and unit vectors."""
        operand = self._operand()
        return np.sqrt((operand * operand).sum(axis=1)), unit_rows(operand)

    @property
    def _is_small(self) -> bool:
        return self.size <= PRECISE_USAGES

    @cached_property
    def _named(self) -> NamedMatrix:
        return self._vectors() if callable(self._vectors) else self._vectors

    def _operand(self) -> Matrix:
        """The matrix in the form that multiplies fastest."""
        matrix = self.matrix
        if not isinstance(matrix, np.ndarray):
            matrix = matrix[:, np.unique(matrix.indices)]
            cells = matrix.shape[0] * matrix.shape[1]
            if cells < BLOCK_CELLS or (matrix.nnz > 0.02 * cells and cells < 100 * BLOCK_CELLS):
                matrix = matrix.toarray()
        if not self._is_small:
            # Cosines ignore a common scale, and a power of two keeps squares of sums within single precision.
            largest = max(matrix.max(), -matrix.min()) if matrix.shape[1] else 1
            matrix = matrix * 2.0 ** -int(np.frexp(largest)[1])
        return matrix.astype(self.dtype, copy=False)


def row_blocks(size: int) -> Iterator[slice]:
    step = _block_rows(size)
    return (slice(start, min(start + step, size)) for start in range(0, size, step))


def _block_rows(size: int) -> int:
    """A small space has its inner products at hand. A large one multiplies for each block, which pays in large ones."""
    return max(1, (CACHED_CELLS if size <= PRECISE_USAGES else BLOCK_CELLS) // max(size, 1))


def _sparse_gram(matrix: Matrix) -> Floats:
    """A few common features, such as a neighbour's part of speech, would make the sparse product a dense one."""
    is_common = np.bincount(matrix.indices, minlength=matrix.shape[1]) > DENSE_SHARE * matrix.shape[0]
    common, rare = matrix[:, is_common].toarray(), matrix[:, ~is_common]
    gram, rest = common @ common.T, (rare @ rare.T).tocoo()
    gram[rest.row, rest.col] += rest.data
    return np.asarray(gram)


def settled(values: Floats, digits: int) -> Floats:
    """Round away the noise of double-precision arithmetic."""
    return values.round(digits) if values.dtype == np.float64 else values
