import numpy as np
import pytest
from scipy import stats

from senseweave.scoring import statistics


@pytest.mark.parametrize("words", [9, 40])
def test_the_paired_test_agrees_with_scipy(words):
    differences = np.random.default_rng(words).normal(0.3, 1, words)
    expected = stats.permutation_test(
        [differences], np.mean, permutation_type="samples", n_resamples=50_000, rng=0
    ).pvalue
    assert statistics.paired_p_values(differences[None], np.ones(words))[0] == pytest.approx(
        expected, abs=1e-9 if words < 10 else 0.015
    )


def test_the_interval_agrees_with_scipy_and_skips_unscored_words():
    scores = np.random.default_rng(0).random(50)
    expected = stats.bootstrap([scores], np.mean, method="percentile", rng=0).confidence_interval
    assert statistics.interval(np.append(scores, np.nan)[None], np.ones(51))[0] == pytest.approx(expected, abs=0.005)


def test_holm_by_hand():
    assert statistics.holm(np.array([0.04, np.nan, 0.01, 0.03])) == pytest.approx(
        [0.06, np.nan, 0.03, 0.06], nan_ok=True
    )
