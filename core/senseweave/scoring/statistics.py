"""Means, confidence intervals and paired tests. The word is the unit, and NaN means "not scored"."""

import itertools
import warnings

import numpy as np

from senseweave.base.arrays import Floats

RESAMPLES = 10_000
EXACT_WORDS = 13  # 2 ** 13 sign patterns are fewer than the resamples
CONFIDENCE = 0.95


def mean(scores: Floats, weights: Floats) -> Floats:
    """The weighted mean along the last axis."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nan_to_num(scores) @ weights / (~np.isnan(scores) @ weights))


def mean_of_runs(scores: Floats) -> Floats:
    return mean(np.moveaxis(scores, 0, -1), np.ones(len(scores)))


def bootstrap_means(scores: Floats, weights: Floats) -> Floats:
    """Each row's mean on resampled words. All rows share the resamples, which are seeded."""
    words = scores.shape[-1]
    drawn = np.random.default_rng(0).integers(words, size=(RESAMPLES, words), dtype=np.int32)
    counts = np.array([np.bincount(row, minlength=words) for row in drawn])
    return mean(scores, (counts * weights).T)


def interval(scores: Floats, weights: Floats) -> Floats:
    """The percentile bootstrap interval of each row's mean, as (low, high) on a new last axis."""
    rows = scores.reshape(-1, scores.shape[-1])
    tails = [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]
    means = bootstrap_means(rows, weights)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        bounds = (np.nanquantile if np.isnan(means).any() else np.quantile)(means, tails, axis=1).T
    bounds[(~np.isnan(rows)).sum(axis=1) < 2] = np.nan
    return np.asarray(bounds.reshape(*scores.shape[:-1], 2))


def paired_p_values(differences: Floats, weights: Floats) -> Floats:
    """Two-sided permutation tests that each row's mean is 0, by flipping the signs of words."""
    words = differences.shape[-1]
    if words <= EXACT_WORDS:
        signs = np.array(list(itertools.product([1.0, -1.0], repeat=words)))
    else:
        signs = np.random.default_rng(0).choice([1.0, -1.0], size=(RESAMPLES, words))
        signs[0] = 1  # the observed pattern counts, so that no p-value is 0
    totals = np.abs(np.nan_to_num(differences) * weights @ signs.T)
    p_values = (totals >= totals[..., :1] - 1e-9).mean(axis=-1)
    return np.where(np.isnan(differences).all(axis=-1), np.nan, p_values)


def holm(p_values: Floats) -> Floats:
    """Holm's correction of one family of tests."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    corrected = np.full(len(p_values), np.nan)
    corrected[order] = np.minimum(np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)), 1)
    return corrected
