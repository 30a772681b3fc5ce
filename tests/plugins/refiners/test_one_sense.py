import numpy as np
import pytest
from helpers import blobs, evidence

from senseweave_plugins.refiners.one_sense import OneSense, signs_of_senses


def test_the_signs_of_two_pairs():
    cosines = np.array([[1, 0.8, 0.2, 0.2], [0.8, 1, 0.2, 0.2], [0.2, 0.2, 1, 0.8], [0.2, 0.2, 0.8, 1]])
    # The mean pair is 0.4, so each cluster's own cosine counts as (0.8 + 0.4) / 2.
    separation = (1 - 0.2 / 0.6) * np.sqrt(1 - 1 / 2)
    assert signs_of_senses(cosines, np.array([0, 0, 1, 1])) == pytest.approx((separation, 0.4, 1 / 4))


def test_a_rare_sense_stands_but_an_arbitrary_split_or_one_odd_usage_does_not():
    vectors, senses = blobs([300, 4])
    assert OneSense().refine(senses, evidence(vectors)).tolist() == senses.tolist()
    assert not OneSense().refine(np.arange(300) % 2, evidence(vectors[:300])).any()
    assert not OneSense().refine(senses[:301], evidence(vectors[:301])).any()
