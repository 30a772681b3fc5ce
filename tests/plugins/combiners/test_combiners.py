import numpy as np

from senseweave_plugins.combiners.maximum import Max
from senseweave_plugins.combiners.weighted_sum import WeightedSum

SCORES = np.array([[1.0, 5.0, -2.0], [3.0, 4.0, -1.0]])
PAIRS = {"near": SCORES[0], "far": SCORES[1]}


def test_max():
    assert Max().fit(PAIRS)(SCORES).tolist() == [3, 5, -1]


def test_weights_go_by_label():
    assert WeightedSum(weights={"far": 2}).fit(PAIRS)(SCORES).tolist() == [7, 13, -4]
