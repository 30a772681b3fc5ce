import itertools

import numpy as np
import pytest
from helpers import blobs, evidence

from senseweave.toolkit import agglomerate
from senseweave_plugins.clusterers.cautious_link import CautiousLink


def test_without_caution_it_is_average_link():
    given = evidence(np.random.default_rng(0).normal(size=(40, 6)))
    found, plain = CautiousLink(caution=0).cluster(given), agglomerate(given, "average")
    assert [merge[:2] for merge in found.merges] == [merge[:2] for merge in plain.merges]
    assert [merge.score for merge in found.merges] == pytest.approx([merge.score for merge in plain.merges], abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_a_naive_reference(seed):
    given = evidence(np.random.default_rng(seed).normal(size=(9, 4)))
    clusters = [[usage] for usage in range(9)]

    def score(pair):
        return given.similarity[np.ix_(*pair)].mean() + 0.3 * np.log(9 / min(map(len, pair)))

    for merge in CautiousLink(caution=0.3).cluster(given).merges:
        first, second = max(itertools.combinations(clusters, 2), key=score)
        assert merge[:3] == pytest.approx((first[0], second[0], score((first, second))), abs=1e-6)
        first += second
        clusters.remove(second)


def test_a_tiny_distinct_cluster_is_the_last_to_merge():
    vectors, senses = blobs([500, 4])
    tree = CautiousLink(caution=0.05).cluster(evidence(vectors))
    assert tree.labels(tree.merges_for(2)).tolist() == senses.tolist()
