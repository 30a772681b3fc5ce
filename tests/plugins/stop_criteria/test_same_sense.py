from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit

from senseweave import Merge, Tree
from senseweave_plugins.normalizers.log_odds import LogOdds
from senseweave_plugins.stop_criteria.same_sense import SameSense

# Of the six pairs, one scores 2, one scores 0.5, and four score -1: the mean is -0.25.
TREE = Tree(4, [Merge(0, 1, 2.0), Merge(2, 3, 0.5), Merge(0, 2, -1.0)], "average")
EVIDENCE = SimpleNamespace(similarity=np.array([[9, 2, -1, -1], [2, 9, -1, -1], [-1, -1, 9, 0.5], [-1, -1, 0.5, 9]]))


def test_log_odds_are_one_line_whatever_the_word():
    assert LogOdds(scale=8, offset=-5).fit(np.array([0.9, 0.1]))(np.array([0.5, 1.0])).tolist() == [-1, 3]


@pytest.mark.parametrize(("threshold", "relative", "merges"), [(0.6, 0, 1), (0.6, 0.5, 2), (0.63, 0.5, 1), (-1, 0, 3)])
def test_the_threshold_follows_the_mean_of_all_pairs(threshold, relative, merges):
    assert SameSense(threshold=threshold, relative=relative).cut(TREE, EVIDENCE) == merges


def test_few_usages_raise_the_threshold_by_the_easing():
    # log(4 / 100) is -3.22.
    assert [SameSense(threshold=0, easing=easing).cut(TREE, EVIDENCE) for easing in (0.15, 0.16)] == [2, 1]


def test_subsenses_are_cut_lower_in_the_tree():
    stop = SameSense(threshold=0, subsense_step=1)
    assert (stop.cut(TREE, EVIDENCE), stop.finer_cut(TREE, EVIDENCE)) == (2, 1)


def test_confidence_rises_with_closeness_and_lead_and_a_stray_fits_nowhere():
    scores = np.array([[1.0, 2.0, 1.0], [-4.0, -2.0, -2.5]])
    nearest, confidence, fits = SameSense(stray=-2, confidence=(0.5, 2, -1)).assess(scores, np.array([0, 0, 1]))
    assert (nearest.tolist(), fits.tolist()) == ([0, 1], [True, False])
    assert confidence == pytest.approx(expit([0.75 + 1 - 1, -1.25 + 1 - 1]))
