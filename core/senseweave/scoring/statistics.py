"""Means, confidence intervals and paired tests. The word is the unit, and NaN means "not scored"."""

import itertools
import math
import warnings
from collections.abc import Sequence

import numpy as np

from senseweave.base.arrays import Floats

RESAMPLES = 10_000
CONFIDENCE = 0.95
SIGNIFICANCE = 0.05
ROWS_AT_ONCE = 200


def mean(scores: Floats, weights: Floats) -> Floats:
    """The weighted mean along the last axis."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nan_to_num(scores) @ weights / (~np.isnan(scores) @ weights))


def mean_of_runs(scores: Floats) -> Floats:
    return mean(np.moveaxis(scores, 0, -1), np.ones(len(scores)))


def bootstrap_counts(words: int, seed: int = 0) -> Floats:
    """Resamples by words: how often each word is drawn."""
    drawn = np.random.default_rng(seed).integers(words, size=(RESAMPLES, words), dtype=np.int32)
    return np.array([np.bincount(row, minlength=words) for row in drawn], dtype=float)


def percentiles(resampled: Floats) -> Floats:
    """The last axis becomes (low, high)."""
    tails = [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        bounds = (np.nanquantile if np.isnan(resampled).any() else np.quantile)(resampled, tails, axis=-1)
    return np.moveaxis(bounds, 0, -1)


def interval(scores: Floats, weights: Floats) -> Floats:
    """The percentile bootstrap interval of each row's mean, as (low, high) on a new last axis."""
    return stratified_interval([scores], [weights])


def stratified_interval(scores: Sequence[Floats], weights: Sequence[Floats]) -> Floats:
    """The same for the mean of several sets' means. All rows share the resamples, which are seeded."""
    rows = [each.reshape(-1, each.shape[-1]) for each in scores]
    total = np.zeros((len(rows[0]), RESAMPLES))
    for seed, (own, weight) in enumerate(zip(rows, weights, strict=True)):
        total += mean(own, (bootstrap_counts(len(weight), seed) * weight).T)
    bounds = percentiles(total / len(rows))
    bounds[np.max([(~np.isnan(own)).sum(axis=1) for own in rows], axis=0) < 2] = np.nan
    return np.asarray(bounds.reshape(*scores[0].shape[:-1], 2))


def sign_patterns(words: int, family: int = 1) -> Floats:
    """Resamples by words. The observed pattern is the first, so that no p-value is 0."""
    # A p-value must be able to fall well below the level that Holm's correction asks of the family.
    resamples = max(RESAMPLES, min(math.ceil(2 * family / SIGNIFICANCE), 10 * RESAMPLES))
    if 2**words <= resamples:
        return np.array(list(itertools.product([1.0, -1.0], repeat=words)))
    signs = np.random.default_rng(0).choice([1.0, -1.0], size=(resamples, words))
    signs[0] = 1
    return signs


def paired_p_values(differences: Floats, weights: Floats, family: int = 1) -> Floats:
    """Two-sided permutation tests that each row's mean is 0, by flipping the signs of words."""
    signs = sign_patterns(differences.shape[-1], family)
    rows = np.nan_to_num(differences).reshape(-1, differences.shape[-1]) * weights
    p_values = np.empty(len(rows))
    for start in range(0, len(rows), ROWS_AT_ONCE):
        totals = np.abs(rows[start : start + ROWS_AT_ONCE] @ signs.T)
        p_values[start : start + ROWS_AT_ONCE] = (totals >= totals[:, :1] - 1e-9).mean(axis=1)
    return np.where(np.isnan(differences).all(axis=-1), np.nan, p_values.reshape(differences.shape[:-1]))


def words_needed(family: int) -> int:
    """The fewest words with which one of this many tests can be significant. With n words, p is at least 2 / 2**n."""
    return next(words for words in itertools.count(1) if family * 2 / 2**words < SIGNIFICANCE)


def holm(p_values: Floats) -> Floats:
    """Holm's correction of one family of tests."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    corrected = np.full(len(p_values), np.nan)
    corrected[order] = np.minimum(np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)), 1)
    return corrected
