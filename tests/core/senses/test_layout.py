import numpy as np
import pytest
from helpers import blobs, evidence
from scipy.spatial.distance import cdist

from senseweave.senses.layout import map_positions


@pytest.mark.parametrize("seed", range(5))
def test_the_map_parts_two_groups_and_hides_no_usage_behind_another(seed):
    vectors, truth = blobs([10, 8], 0.1, seed=seed)
    points = map_positions(evidence(vectors).cosines)
    centres = [points[truth == group].mean(axis=0) for group in (0, 1)]
    assert cdist(points, centres).argmin(axis=1).tolist() == truth.tolist()
    assert len(np.unique(points, axis=0)) == len(points)
