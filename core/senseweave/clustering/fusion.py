"""A normalizer and a combiner, fitted on one word: from each view's cosines to one score."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats, Ints, read_only
from senseweave.base.errors import SenseweaveError
from senseweave.clustering.combiner import Combiner
from senseweave.clustering.formulas import Highest, Linear, Weighted
from senseweave.clustering.normalizer import Normalizer
from senseweave.clustering.space import COSINE_DIGITS, Space, settled
from senseweave.components.component import Component

SCORE_DIGITS = 9


class Fusion:
    """`labels`, `spaces` and the rows of the arrays that it takes leave out flat views, unless all are flat.

    The combiner still gets a row for every view. A flat view says nothing, so it scores each pair as an average one.
    """

    def __init__(self, spaces: Mapping[str, Space], normalizer: Normalizer, combiner: Combiner) -> None:
        self.normalizer, self.combiner = normalizer, combiner
        self.all_labels = list(spaces)
        self.labels = [label for label, space in spaces.items() if not space.is_flat] or self.all_labels
        self.spaces = [spaces[label] for label in self.labels]
        self._is_used = np.array([label in self.labels for label in spaces])
        raw = self._all_pairs()
        pairs = {label: read_only(settled(row, COSINE_DIGITS)) for label, row in zip(self.labels, raw, strict=True)}
        self.rescales = [_fitted(normalizer, pairs[label]) for label in self.labels]
        self.flat_score = 0.0
        if not self._is_used.all():
            means = [self.normalize(view, row.copy()).mean(dtype=float) for view, row in enumerate(pairs.values())]
            self.flat_score = round(float(np.mean(means)), SCORE_DIGITS)
        self.combination = _fitted(combiner, _NormalizedPairs(self, pairs))
        # A plugin's own function may have kept the pairs, but a formula cannot have.
        is_free = all(type(each) in (Linear, Highest, Weighted) for each in (*self.rescales, self.combination))
        self._spare = [raw] if is_free else []

    def normalized_pairs(self) -> Mapping[str, Floats]:
        """What the combiner was fitted on."""
        rows = (settled(row, COSINE_DIGITS) for row in self._all_pairs())
        return _NormalizedPairs(self, dict(zip(self.labels, rows, strict=True)))

    def weighted(self) -> Weighted | None:
        """The combination, if it is a weighted sum, with the flat views' part moved into the offset."""
        if type(self.combination) is not Weighted:
            return None
        weights = np.asarray(self.combination.weights, dtype=float)
        flat_part = self.flat_score * float(weights[~self._is_used].sum())
        return Weighted(weights[self._is_used], self.combination.offset + flat_part)

    def take_pairs(self) -> Floats:
        """Each view's unrounded cosines of all pairs, for the caller to overwrite."""
        return self._spare.pop() if self._spare else self._all_pairs()

    def _all_pairs(self) -> Floats:
        """A lone usage has one pair, of cosine 0."""
        pairs = np.zeros((len(self.spaces), max(1, math.comb(self.spaces[0].size, 2))), self.spaces[0].dtype)
        for row, space in zip(pairs, self.spaces, strict=True):
            space.write_pairs(row)
        return pairs

    def normalize(self, view: int, cosines: Floats) -> Floats:
        scores = _applied(self.normalizer, self.rescales[view], cosines)
        if not np.isfinite(scores).all():
            raise self.normalizer.fault(f"returned NaN or an infinite value for view '{self.labels[view]}'.")
        return scores

    def normalize_all(self, cosines: Floats) -> Floats:
        """Rescale, in place, an array with a row for each view."""
        for view in range(len(cosines)):
            cosines[view] = self.normalize(view, cosines[view])
        return cosines

    def combine(self, scores: Floats, sizes: Ints | None = None) -> Floats:
        """`sizes` has those of the smaller and of the larger cluster of each pair. By default, pairs are of usages."""
        extra = []
        if self.combiner.reads_sizes and type(self.combination) not in (Highest, Weighted):
            extra.append(read_only(np.ones((2, scores.shape[1]), np.intp) if sizes is None else sizes))
        combined = _applied(self.combiner, self.combination, self._with_flat_rows(scores), *extra)
        if not (combined < np.inf).all():
            raise self.combiner.fault("returned NaN or infinity.")
        return settled(combined, SCORE_DIGITS)

    def _with_flat_rows(self, scores: Floats) -> Floats:
        if len(scores) == len(self.all_labels):
            return scores
        # Where one view takes all, a flat view must not outbid the others.
        is_contest = self.combiner.locks_views or type(self.combination) is Highest
        rows = np.full(
            (len(self.all_labels), scores.shape[1]), -np.inf if is_contest else self.flat_score, scores.dtype
        )
        rows[self._is_used] = scores
        return rows

    def between(self, rows: slice, columns: slice) -> Floats:
        """The scores of a block of pairs of usages."""
        return self.scores(np.stack([space.cosines(rows, columns) for space in self.spaces]))

    def scores(self, cosines: Floats) -> Floats:
        """From a block of cosines for each view, which it overwrites, to one block of scores."""
        return self.combine(self.normalize_all(cosines.reshape(len(cosines), -1))).reshape(cosines.shape[1:])


class _NormalizedPairs(Mapping[str, Floats]):
    """Computed on demand, since most combiners only look at the labels."""

    def __init__(self, fusion: Fusion, pairs: Mapping[str, Floats]) -> None:
        self._fusion, self._pairs = fusion, pairs

    def __getitem__(self, label: str) -> Floats:
        if label not in self._fusion.all_labels:
            raise KeyError(label)
        if label not in self._pairs:
            return np.full_like(self._pairs[self._fusion.labels[0]], self._fusion.flat_score)
        view = self._fusion.labels.index(label)
        return self._fusion.normalize(view, self._pairs[label].copy())

    def __iter__(self) -> Iterator[str]:
        return iter(self._fusion.all_labels)

    def __len__(self) -> int:
        return len(self._fusion.all_labels)


def _fitted(component: Normalizer | Combiner, pairs: Any) -> Callable[..., Floats]:
    with component.blamed():
        function = component.fit(pairs)
    if not callable(function):
        raise component.fault(f"must return a function from fit(), not {type(function).__name__}.")
    return function


def _applied(component: Component, function: Callable[..., Floats], values: Floats, *extra: Ints) -> Floats:
    try:
        result = np.asarray(function(values, *extra), dtype=values.dtype)
    except (SenseweaveError, MemoryError):
        raise
    except Exception as error:
        raise component.raised(error) from error
    if result.shape != values.shape[-1:]:
        raise component.fault(f"returned shape {result.shape} for {values.shape[-1]} pairs, not one score a pair.")
    return result
