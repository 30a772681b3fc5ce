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
        return read_only(dense(operand @ operand.T))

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
        gram = self.gram[np.ix_(rows, rows)] if self._is_small else None
        return Space(lambda: NamedMatrix(self.matrix[rows], self.features), gram)

    def write_pairs(self, out: Floats) -> None:
        """The unrounded cosines of all pairs of distinct usages, in the order of SciPy's condensed matrices."""
        filled = 0
        for start in range(0, self.size, PAIR_ROWS):
            for number, row in enumerate(self._raw_cosines(slice(start, start + PAIR_ROWS), slice(start, None)), 1):
                later = row[number:]
                out[filled : filled + len(later)] = later
                filled += len(later)

    def _raw_cosines(self, rows: slice, columns: slice) -> Floats:
        if self._is_small:
            scale = reciprocal(self.norms)
            return self.gram[rows, columns] * (scale[rows, None] * scale[columns])
        units = self._polar[1]
        return dense(units[rows] @ units[columns].T)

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
    step = max(1, BLOCK_CELLS // max(size, 1))
    return (slice(start, min(start + step, size)) for start in range(0, size, step))


def settled(values: Floats, digits: int) -> Floats:
    """Round away the noise of double-precision arithmetic."""
    return values.round(digits) if values.dtype == np.float64 else values
