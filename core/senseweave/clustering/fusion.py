"""A normalizer and a combiner, fitted on one word: from each view's cosines to one score."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats, read_only
from senseweave.base.errors import SenseweaveError
from senseweave.clustering.combiner import Combiner
from senseweave.clustering.formulas import Highest, Linear, Weighted
from senseweave.clustering.normalizer import Normalizer
from senseweave.clustering.space import COSINE_DIGITS, Space, settled
from senseweave.components.component import Component

SCORE_DIGITS = 9


class Fusion:
    def __init__(self, spaces: Mapping[str, Space], normalizer: Normalizer, combiner: Combiner) -> None:
        self.normalizer, self.combiner = normalizer, combiner
        self.spaces = list(spaces.values())
        raw = self._all_pairs()
        pairs = {label: read_only(settled(row, COSINE_DIGITS)) for label, row in zip(spaces, raw, strict=True)}
        # A view in which all pairs are alike says nothing, and must not outbid the others.
        self.labels = [label for label in spaces if _has_spread(pairs[label])] or list(spaces)
        self.spaces = [spaces[label] for label in self.labels]
        self.rescales = [_fitted(normalizer, pairs[label]) for label in self.labels]
        self.combination = _fitted(combiner, _NormalizedPairs(self, pairs))
        # A plugin's own function may have kept the pairs, but a formula cannot have.
        is_free = all(type(each) in (Linear, Highest, Weighted) for each in (*self.rescales, self.combination))
        self._spare = [raw] if is_free and len(raw) == len(self.labels) else []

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

    def combine(self, scores: Floats) -> Floats:
        combined = _applied(self.combiner, self.combination, scores)
        if not (combined < np.inf).all():
            raise self.combiner.fault("returned NaN or infinity.")
        return settled(combined, SCORE_DIGITS)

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
        if label not in self._fusion.labels:
            raise KeyError(label)
        view = self._fusion.labels.index(label)
        return self._fusion.normalize(view, self._pairs[label].copy())

    def __iter__(self) -> Iterator[str]:
        return iter(self._fusion.labels)

    def __len__(self) -> int:
        return len(self._fusion.labels)


def _has_spread(pairs: Floats) -> bool:
    """The first few pairs nearly always settle it."""
    return any(np.ptp(part) > 16 * np.finfo(pairs.dtype).eps for part in (pairs[:1000], pairs))


def _fitted(component: Normalizer | Combiner, pairs: Any) -> Callable[[Floats], Floats]:
    with component.blamed():
        function = component.fit(pairs)
    if not callable(function):
        raise component.fault(f"must return a function from fit(), not {type(function).__name__}.")
    return function


def _applied(component: Component, function: Callable[[Floats], Floats], values: Floats) -> Floats:
    try:
        result = np.asarray(function(values), dtype=values.dtype)
    except (SenseweaveError, MemoryError):
        raise
    except Exception as error:
        raise component.raised(error) from error
    if result.shape != values.shape[-1:]:
        raise component.fault(f"returned shape {result.shape} for {values.shape[-1]} pairs, not one score a pair.")
    return result
