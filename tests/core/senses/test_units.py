import numpy as np
import pytest
from planted import TwoLevels

from senseweave import NamedMatrix, View
from senseweave.clustering.runner import WordRunner
from senseweave.senses.units import find_units
from senseweave.spec.spec import Spec
from senseweave.toolkit import Space


class Encoder(View):
    def vectors(self, usages, background):
        raise AssertionError("the runner is given its vectors")

    def models(self, language):
        return {"a model": "a revision"}


class English:
    language = "en"


def units(meanings, candidates):
    """Lines with the same meaning have the same vector."""
    space = Space(NamedMatrix(np.eye(3)[meanings], None))
    steps = {"normalizer": "none", "combiner": "weighted-sum", "stop": TwoLevels()}
    pipeline = Spec({"pipeline": {"views": {"meaning": Encoder()}, **steps}}).builder("en").base_method()
    return find_units(WordRunner([None] * len(meanings), English(), lambda view: space), pipeline, candidates)


MEANINGS = [0] * 30 + [1] * 20 + [2] * 4


@pytest.mark.parametrize(
    ("rows", "shape", "is_unit"),
    [
        (range(50, 54), "other", True),  # no other line means the same
        (range(30, 36), "other", False),  # a collocation of the second sense
        ([0, 1, 2, 3, 50, 51, 52, 53], "other", True),  # meant literally half of the time
        (range(50, 54), "argument", False),  # a verb's rare sense
        (range(30, 36), "frozen", True),
        (range(6), "frozen", False),  # the word has its plainest sense here
        (range(30, 36), "particle", False),
    ],
)
def test_what_is_a_unit(rows, shape, is_unit):
    assert units(MEANINGS, [(list(rows), shape)]) == ([0] if is_unit else [])


def test_phrasal_verbs_that_fill_a_cluster_together_are_units():
    candidates = [(list(range(start, start + 7)), "particle") for start in (0, 30, 37)]
    assert units(MEANINGS, candidates) == [1, 2]
