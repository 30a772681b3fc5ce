import pytest
from helpers import features, load_texts

from senseweave_plugins.views.association import Association
from senseweave_plugins.views.distance_weighted_association import DistanceWeightedAssociation


def test_each_word_counts_one_over_its_distance():
    dataset = load_texts("bank", ["river bank by the old boat"], ["river fish", "boat fish", "boat"])
    assert features(DistanceWeightedAssociation(), dataset) == [
        pytest.approx({"river": 1, "boat": 2 / 4, "fish": 1 + 1 / 4})
    ]
    assert features(DistanceWeightedAssociation(power=0), dataset) == features(Association(), dataset)
