import itertools
from dataclasses import replace
from functools import partial

import naive
import numpy as np
import pytest
from helpers import evidence
from scipy.cluster.hierarchy import linkage as scipy_linkage

from senseweave import Combiner, Normalizer
from senseweave.base import limits
from senseweave.clustering import space
from senseweave.toolkit import InputError, agglomerate

COMBINERS = {"labels": "max", "max": {"use": "max", "labels": False}, "sum": "weighted-sum"}


def awkward_views(random):
    """Small whole numbers tie often. Some rows are zero or repeated, and some views are flat."""
    size, views = random.choice([1, 2, 3, 5, 8, 13]), []
    for _ in range(random.integers(1, 4)):
        shape = size, random.integers(1, 6)
        view = [random.normal(size=shape), random.integers(0, 3, shape) / 2, random.integers(-1, 2, shape) * 1.0][
            random.integers(3)
        ]
        view[random.random(size) < 0.15] = 0
        view[random.integers(size)] = view[random.integers(size)]
        views.append(view if random.random() > 0.1 else np.full(shape, random.integers(2), dtype=float))
    return views


@pytest.mark.parametrize("linkage", ["centroid", "average"])
@pytest.mark.parametrize("combine", COMBINERS)
@pytest.mark.parametrize("normalize", ["none", "relative", "z-score"])
def test_merges_equal_the_naive_reference(normalize, combine, linkage):
    for seed in range(40):
        views = awkward_views(np.random.default_rng(seed))
        tree = agglomerate(evidence(*views, normalizer=normalize, combiner=COMBINERS[combine]), linkage)
        expected = naive.merges(views, normalize, combine, linkage)
        assert [(m.first, m.second, int(m.view)) for m in tree.merges] == [(i, j, v) for i, j, _, v in expected], seed
        assert [m.score for m in tree.merges] == pytest.approx([score for _, _, score, _ in expected], abs=1e-6)


@pytest.mark.parametrize("combine", COMBINERS)
def test_the_single_precision_path_in_blocks_equals_the_reference(combine, monkeypatch):
    monkeypatch.setattr(space, "PRECISE_USAGES", 4)
    monkeypatch.setattr(space, "PAIR_ROWS", 7)
    views = list(np.random.default_rng(1).normal(size=(3, 30, 6)) * 1e25)
    tree = agglomerate(evidence(*views, normalizer="z-score", combiner=COMBINERS[combine]))
    assert [m[:2] for m in tree.merges] == [m[:2] for m in naive.merges(views, "z-score", combine)]


@pytest.mark.parametrize("hidden", [Normalizer, Combiner])
@pytest.mark.parametrize("combine", COMBINERS)
def test_a_plugins_own_function_gives_the_merges_of_its_formula(combine, hidden):
    def opaque(given):
        class Opaque(type(given)):
            def fit(self, pairs):
                return partial(super().fit(pairs))

        return Opaque(**given.parameters())

    for seed in range(40):
        views = awkward_views(np.random.default_rng(seed))
        plain = evidence(*views, normalizer="z-score", combiner=COMBINERS[combine])
        if hidden is Combiner and combine == "max" and plain.flat_views:
            continue  # only the formula can say that a flat view must not win
        merges = agglomerate(replace(plain, **{hidden.kind: opaque(getattr(plain, hidden.kind))})).merges
        for _ in range(2):  # the first run overwrites the pairs that it was given
            assert [(m.first, m.second, m.view) for m in agglomerate(plain).merges] == [
                (m.first, m.second, m.view) for m in merges
            ]


def test_average_link_equals_scipy():
    vectors = np.random.default_rng(0).normal(size=(300, 10))
    tree, expected = agglomerate(evidence(vectors), "average"), scipy_linkage(vectors, "average", "cosine")
    assert np.sort(tree.children).tolist() == expected[:, :2].tolist()
    assert [1 - merge.score for merge in tree.merges] == pytest.approx(expected[:, 2], abs=1e-8)


@pytest.mark.parametrize("normalize", ["none", "relative", "z-score"])
def test_a_flat_view_never_wins(normalize):
    varied = np.random.default_rng(0).normal(size=(9, 4))
    tree = agglomerate(evidence(np.ones((9, 3)), np.zeros((9, 2)), varied, normalizer=normalize, combiner="max"))
    assert [merge.view for merge in tree.merges] == ["2"] * 8


def test_a_combiner_gets_a_row_for_a_flat_view():
    seen = []

    class Recording(Combiner):
        def fit(self, pairs):
            seen.append({label: scores.tolist() for label, scores in pairs.items()})
            return lambda scores: scores[2] + 10 * scores[0]

    varied = np.array([[1.0, 0], [1, 0], [0, 1]])
    tree = agglomerate(evidence(np.ones((3, 2)), np.zeros((3, 0)), varied, combiner=Recording()))
    assert seen[0] == {"0": pytest.approx([1 / 3] * 3), "1": pytest.approx([1 / 3] * 3), "2": [1, 0, 0]}
    assert [merge.score for merge in tree.merges] == pytest.approx([1 + 10 / 3, 10 / 3])


def test_a_combiner_that_reads_sizes_merges_as_its_formula_says():
    class BySize(Combiner):
        reads_sizes = True

        def fit(self, pairs):
            return lambda scores, sizes: (scores[0] - 1) * sizes.prod(axis=0) / (sizes[0] + 2 * sizes[1])

    vectors = np.random.default_rng(0).normal(size=(14, 4))
    clusters, expected = {n: [n] for n in range(14)}, []
    while len(clusters) > 1:
        options = {}
        for a, b in itertools.combinations(clusters, 2):
            small, large = sorted((len(clusters[a]), len(clusters[b])))
            mean = np.mean([naive.cosine(vectors[i], vectors[j]) for i in clusters[a] for j in clusters[b]])
            options[a, b] = (mean - 1) * small * large / (small + 2 * large)
        a, b = max(options, key=options.get)
        expected.append((a, b, pytest.approx(options[a, b], abs=1e-7)))
        clusters[a] += clusters.pop(b)
    assert [merge[:3] for merge in agglomerate(evidence(vectors, combiner=BySize()), "average").merges] == expected


def test_clusters_with_different_labels_never_merge():
    first, second = np.eye(4)[[0, 0, 1, 2]], np.eye(4)[[0, 1, 2, 2]]
    assert agglomerate(evidence(first, second, combiner="max")).merges == [(0, 1, 1.0, "0"), (2, 3, 1.0, "1")]


def test_too_many_usages_are_refused_before_any_work():
    with pytest.raises(InputError, match="over the limit"):
        agglomerate(evidence(np.ones((limits.CLUSTERED_USAGES + 1, 1))))
