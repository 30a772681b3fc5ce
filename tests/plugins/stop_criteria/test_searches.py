import numpy as np
import pytest
from helpers import blobs, evidence
from sklearn.metrics import calinski_harabasz_score, silhouette_score

from senseweave.toolkit import agglomerate, unit_rows
from senseweave_plugins.stop_criteria import pk
from senseweave_plugins.stop_criteria.calinski_harabasz import CalinskiHarabasz
from senseweave_plugins.stop_criteria.gap import Gap, _scrambled
from senseweave_plugins.stop_criteria.search import criterion
from senseweave_plugins.stop_criteria.silhouette import Silhouette

VECTORS = np.random.default_rng(0).normal(size=(25, 6))
LABELS = np.array([0] * 12 + [1] * 8 + [2] * 4 + [3])


def clusters_found(rule, vectors):
    given = evidence(vectors)
    return len(vectors) - rule.cut(agglomerate(given, "average"), given)


@pytest.mark.parametrize("normalizer", ["none", "z-score"])
def test_silhouette_equals_scikit_learn(normalizer):
    found = Silhouette().score(LABELS, evidence(VECTORS, normalizer=normalizer))
    assert found == pytest.approx(silhouette_score(VECTORS, LABELS, metric="cosine"))


def test_calinski_harabasz_equals_scikit_learn():
    assert CalinskiHarabasz().score(LABELS, evidence(VECTORS)) == pytest.approx(
        calinski_harabasz_score(unit_rows(VECTORS), LABELS)
    )


def test_the_criterion_is_i2():
    tree = agglomerate(given := evidence(VECTORS))
    expected = sum(np.linalg.norm(unit_rows(VECTORS)[tree.labels(22) == k].sum(axis=0)) for k in range(3))
    assert criterion(tree, given, [22]) == pytest.approx([expected])


@pytest.mark.parametrize("rule", [Silhouette(), CalinskiHarabasz(), Gap()])
def test_three_clear_groups(rule):
    assert clusters_found(rule, blobs([10, 10, 10])[0]) == 3


def test_gap_can_answer_one_and_keeps_the_margins_of_counts():
    assert clusters_found(Gap(), blobs([30])[0]) == 1
    counts = np.random.default_rng(0).poisson(2, (6, 5)).astype(float)
    scrambled = _scrambled(counts, np.random.default_rng(1))
    assert (scrambled != counts).any() and all((scrambled.sum(axis) == counts.sum(axis)).all() for axis in (0, 1))


@pytest.mark.parametrize(
    ("rule", "values", "clusters"),
    [
        (pk.Pk1(), [10, 12, 19, 20, 20, 21], 2),  # z-scores -1.6, -1.2, 0.5: the third is the first above -0.7
        (pk.Pk2(), [10, 15, 21, 21, 21, 21, 21], 3),  # ratios 1.5, 1.4, 1, ...: mean 1.15, sd 0.21
        (pk.Pk2(), [10, 10, 10, 10], 1),
        (pk.Pk3(), [10, 15, 20, 21, 22, 23], 3),  # only 2 * 20 / (15 + 21) is not 1
    ],
)
def test_pk_rules_on_worked_curves(rule, values, clusters, monkeypatch):
    monkeypatch.setattr(pk, "criterion", lambda *_: np.array(values, dtype=float))
    assert clusters_found(rule, VECTORS[: len(values)]) == clusters
