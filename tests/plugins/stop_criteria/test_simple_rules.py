import pytest

from senseweave import Merge, Tree
from senseweave_plugins.stop_criteria.cluster_count import ClusterCount
from senseweave_plugins.stop_criteria.count_and_size import CountAndSize
from senseweave_plugins.stop_criteria.merge_count import MergeCount
from senseweave_plugins.stop_criteria.similarity_threshold import SimilarityThreshold

# Three pairs, then four usages together, then all six. The fourth score inverts.
TREE = Tree(6, [Merge(0, 1, 0.9), Merge(2, 3, 0.8), Merge(4, 5, 0.4), Merge(0, 2, 0.7), Merge(0, 4, 0.1)])


@pytest.mark.parametrize(
    ("rule", "merges"),
    [
        (CountAndSize(clusters=3, largest_share=0.2), 3),
        (CountAndSize(clusters=3, largest_share=0.5), 4),
        (CountAndSize(clusters=10, largest_share=0.2), 1),
        (CountAndSize(clusters=10, largest_share=0.1), 0),
        (ClusterCount(clusters=2), 4),
        (ClusterCount(clusters=9), 0),
        (SimilarityThreshold(threshold=0.5), 2),
        (SimilarityThreshold(threshold=0.4), 4),
        (MergeCount(merges=2), 2),
        (MergeCount(merges=99), 5),
    ],
)
def test_where_each_rule_cuts(rule, merges):
    assert rule.cut(TREE, None) == merges


def test_a_share_that_is_a_whole_number_of_usages_is_not_rounded_up():
    chain = Tree(25, [Merge(0, usage) for usage in range(1, 25)])
    assert CountAndSize(clusters=25, largest_share=0.28).cut(chain, None) == 6


def test_a_tree_that_ends_early_is_kept_whole():
    assert CountAndSize(clusters=1, largest_share=1).cut(Tree(6, TREE.merges[:2]), None) == 2
