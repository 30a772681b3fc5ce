from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from helpers import blobs, evidence, groups, listed, load_texts

from senseweave.clustering.steps import run_clusterer
from senseweave_plugins.clusterers.baselines import Random
from senseweave_plugins.clusterers.buckshot import Buckshot
from senseweave_plugins.clusterers.hyperlex import HyperLex, _pagerank
from senseweave_plugins.clusterers.k_means import KMeans


@pytest.mark.parametrize("clusterer", [KMeans(clusters=3), Buckshot(clusters=3)])
def test_three_clear_groups(clusterer):
    vectors, truth = blobs([25, 20, 15])
    assert groups(run_clusterer(clusterer, evidence(vectors)).labels) == groups(truth)


def test_random_merges_every_pair_equally_often():
    firsts = Counter(Random(seed=seed).cluster(evidence(np.eye(4))).merges[0][:2] for seed in range(600))
    assert len(firsts) == 6 and min(firsts.values()) > 70


@pytest.mark.parametrize("hubs", ["frequency", "pagerank"])
def test_hyperlex_votes_fall_with_tree_distance(hubs):
    contexts = [
        "river water",
        "river water",
        "river boat",
        "river boat fish",
        "fish",
        "fish",
        "money loan",
        "money cash",
        "money loan cash",
        "tree",
    ]
    dataset = load_texts("bank", [f"bank {context}" for context in contexts])
    given = replace(evidence(np.eye(10)), texts=([usage for _, usage in listed(dataset)], dataset.background))
    votes = HyperLex(hubs=hubs).cluster(given)
    assert groups(votes.argmax(axis=1)) == {frozenset(range(6)), frozenset({6, 7, 8}), frozenset({9})}
    if hubs == "frequency":  # fish hangs from boat by 1 - 1/2, and boat from the hub by 0
        assert votes[4].max() == pytest.approx(1 / 1.5)


def test_pagerank_solves_its_equation():
    weights = np.array([[0, 1, 3], [1, 0, 0], [3, 0, 0.0]])
    assert _pagerank(weights) == pytest.approx(
        np.linalg.solve(np.eye(3) - 0.85 * weights / weights.sum(0), [0.15] * 3), abs=1e-3
    )
