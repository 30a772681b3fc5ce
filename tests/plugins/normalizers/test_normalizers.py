import numpy as np
import pytest

from senseweave_plugins.normalizers.rank import Rank
from senseweave_plugins.normalizers.relative import Relative
from senseweave_plugins.normalizers.z_score import ZScore


def test_relative_is_not_clipped_for_centroids():
    assert Relative().fit(np.array([0.2, 0.3, 0.6]))(np.array([0.2, 0.4, 0.8])) == pytest.approx([0, 0.5, 1.5])


def test_z_score_leaves_zeros_out_and_uses_the_population_sd():
    rescale = ZScore().fit(np.array([0, 0, 0.2, 0.6]))  # mean 0.4, sd 0.2
    assert rescale(np.array([0.4, 0.6, 0])) == pytest.approx([50, 60, 30])


def test_z_score_takes_zeros_in_when_the_rest_have_no_spread():
    assert ZScore().fit(np.array([0, 0, 0.5, 0.5]))(np.array([0, 0.5])) == pytest.approx([40, 60])


def test_rank_counts_ties_half_and_keeps_order_past_the_ends():
    rescale = Rank().fit(np.array([0, 0, 0.2, 0.6]))
    assert rescale(np.array([0, 0.2, 0.4, 0.6])) == pytest.approx([2 / 8, 5 / 8, 6 / 8, 7 / 8])
    assert rescale(np.array([0.6])) < rescale(np.array([0.7])) < rescale(np.array([0.9]))
