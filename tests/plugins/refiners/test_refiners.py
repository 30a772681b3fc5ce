import numpy as np
import pytest
from helpers import blobs, evidence, groups

from senseweave_plugins.refiners.absorb_small import AbsorbSmall
from senseweave_plugins.refiners.grade import Grade
from senseweave_plugins.refiners.merge_indistinct import MergeIndistinct
from senseweave_plugins.refiners.reassign import Reassign


def test_each_usage_of_a_small_cluster_finds_its_own_way():
    vectors, truth = blobs([6, 5])
    labels = np.array([0] * 5 + [2, 2] + [1] * 4)
    assert AbsorbSmall(min_size=3).refine(labels, evidence(vectors)).tolist() == truth.tolist()
    assert AbsorbSmall(min_size=99).refine(labels, evidence(vectors)).tolist() == [0] * 11


@pytest.mark.parametrize("noise", [0.05, 0.4])
def test_a_split_of_one_group_is_undone_however_noisy_and_a_real_one_is_kept(noise):
    vectors, truth = blobs([60, 40], noise)
    rule = MergeIndistinct(threshold=0.3)
    assert groups(rule.refine(np.repeat([0, 1, 2], [30, 30, 40]), evidence(vectors))) == groups(truth)
    assert set(rule.refine(np.repeat([0, 1], 30), evidence(vectors[:60]))) == {0}


def test_separation_on_a_worked_example():
    vectors, labels = np.array([[1, 0], [1, 0], [0.6, 0.8], [0.6, 0.8]]), np.array([0, 0, 1, 1])  # 1 - 0.6 / 1
    counts = [
        len(set(MergeIndistinct(threshold=0, one_below=t, caution=0.4).refine(labels, evidence(vectors))))
        for t in (0.29, 0.31)
    ]
    assert counts == [2, 1]


def test_grading_shares_out_a_usage_between_two_senses():
    vectors = np.vstack([blobs([6, 6], 0.01)[0], [1, 1] + [0] * 10])
    labels = np.array([0] * 6 + [1] * 6 + [0])
    memberships = Grade().refine(labels, evidence(vectors))
    assert memberships.argmax(axis=1).tolist() == labels.tolist()
    assert memberships[0].tolist() == [1, 0] and memberships[-1] == pytest.approx([0.5, 0.5], abs=0.05)


def test_misplaced_usages_move_and_a_lone_one_stays():
    vectors, _ = blobs([6, 6, 1])
    labels = np.array([0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1, 2])
    assert Reassign().refine(labels, evidence(vectors)).tolist() == [0] * 6 + [1] * 6 + [2]
