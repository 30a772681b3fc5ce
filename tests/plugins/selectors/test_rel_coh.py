import numpy as np
import pytest
from helpers import evidence
from naive import cosine

from senseweave_plugins.selectors.rel_coh import RelCoh


def by_the_formula(vectors, labels):
    clusters = [vectors[labels == label] for label in set(labels)]
    centroids = [cluster.mean(axis=0) for cluster in clusters]
    inner = [[cosine(g, v) for v in cluster] for g, cluster in zip(centroids, clusters, strict=True)]
    outer = [cosine(np.mean(centroids, axis=0), g) for g in centroids]
    return sum(np.mean(each) / max(each) for each in inner) / (sum(outer) / max(outer))


@pytest.mark.parametrize("seed", range(5))
def test_the_mean_over_views_of_the_formula(seed):
    views, labels = np.random.default_rng(seed).random((2, 12, 5)), np.array([0] * 6 + [1] * 5 + [2])
    expected = np.mean([by_the_formula(view, labels) for view in views])
    assert RelCoh().score(labels, evidence(*views)) == pytest.approx(expected)
