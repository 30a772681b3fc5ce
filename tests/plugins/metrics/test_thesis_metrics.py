import math

import pytest
from helpers import answers
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from senseweave import Metric
from senseweave.spec.components import component


def score(name, gold, system):
    return component(Metric, name).score(answers(gold, system))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("purity", (3 + 1 + 1) / 7),
        ("inverse-purity", (3 + 1) / 7),
        ("purity-f", 40 / 63),
        ("paired-precision", 3 / (6 + 1)),
        ("paired-recall", 3 / (6 + 3)),
        ("paired-f", 6 / 16),
        ("r2", 2 / 3),
        ("ap", (3 / 4 + 1 / 2) / 2),
        ("clusters", 3),
    ],
)
def test_a_worked_example(name, expected):
    assert score(name, "aaababb", "1111223") == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=25))
def test_against_scikit_learn(pairs):
    gold, system = zip(*pairs, strict=True)
    expected = [*metrics.homogeneity_completeness_v_measure(gold, system), metrics.adjusted_rand_score(gold, system)]
    found = [score(name, gold, system) for name in ("homogeneity", "completeness", "v-measure", "ari")]
    assert found == pytest.approx(expected, abs=1e-9)


def test_singletons_have_no_precision():
    assert math.isnan(score("paired-precision", "aab", "123"))
    assert math.isnan(score("ap", "aab", "123"))
