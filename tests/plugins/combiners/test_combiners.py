import numpy as np
import pytest

from senseweave_plugins.combiners.maximum import Max
from senseweave_plugins.combiners.mean import Mean
from senseweave_plugins.combiners.reciprocal_rank import ReciprocalRank
from senseweave_plugins.combiners.self_weighting import SelfWeighting
from senseweave_plugins.combiners.weighted_sum import WeightedSum

SCORES = np.array([[1.0, 5.0, -2.0], [3.0, 4.0, -1.0]])
PAIRS = {"near": SCORES[0], "far": SCORES[1]}


def test_max():
    assert Max().fit(PAIRS)(SCORES).tolist() == [3, 5, -1]


def test_weights_go_by_label():
    assert WeightedSum(weights={"far": 2}).fit(PAIRS)(SCORES).tolist() == [7, 13, -4]


def test_mean():
    assert Mean().fit(PAIRS)(SCORES).tolist() == [2, 4.5, -1.5]


def test_reciprocal_rank():
    assert ReciprocalRank(offset=0).fit(PAIRS)(SCORES) == pytest.approx([1 / 2 + 1 / 2, 1 + 1, 1 / 3 + 1 / 3])


def test_self_weighting_turns_down_the_view_that_disagrees():
    signal, noise = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])
    weights = SelfWeighting().fit({"a": signal, "b": 3 * signal + 2, "c": noise})(np.eye(3))
    assert weights == pytest.approx(np.array([0.5, 0.5, 0.01]) / 1.01)
