"""Every built-in passes, and each check catches a plugin that is broken on purpose."""

import itertools
import random

import numpy as np
import pytest
from helpers import ENGLISH

from senseweave import (
    Analyzer,
    Clusterer,
    Combiner,
    Form,
    Metric,
    Normalizer,
    Reader,
    Refiner,
    StopCriterion,
    View,
    check_plugin,
    list_plugins,
)
from senseweave.toolkit import PluginError

BUILT_IN = [f"{plugin.kind}:{plugin.name}" for plugin in list_plugins() if plugin.origin.startswith("senseweave ")]
NEURAL = {
    "view:contextual",
    "view:substitutes",
    "view:trained",
    "analyzer:spacy",
    "linker:nearest-sense",
    "verb-method:neural",
}  # checked with a tiny model in test_neural_views.py


@pytest.mark.parametrize("name", sorted(set(BUILT_IN) - NEURAL))
def test_built_ins_pass(name):
    check_plugin(name).raise_for_failures()


@pytest.mark.parametrize(
    "parameters", [{"weighting": "ppmi"}, {"weighting": "ppmi", "dimensions": 5}, {"weighting": "idf"}]
)
def test_association_passes_in_its_other_forms(parameters):
    check_plugin("association", **parameters).raise_for_failures()


def test_a_reader_is_only_read_with_a_sample():
    assert "ordinary input" in check_plugin("usage-table").skipped
    report = check_plugin("usage-table", sample=ENGLISH)
    assert not report.failures and "ordinary input" not in report.skipped


class Unseeded(View):
    def vectors(self, usages, background):
        return np.random.default_rng().random((len(usages), 3))


class HashesStrings(View):
    def vectors(self, usages, background):
        return [{hash(token.lemma) % 7: 1 for token in usage.context(3)} for usage in usages]


class NumbersRows(View):
    def vectors(self, usages, background):
        return [{"row": row, "one": 1} for row in range(len(usages))]


class DividesByContext(View):
    def vectors(self, usages, background):
        return [{"x": 1 / len(usage.content_words(50)), "one": 1} for usage in usages]


class EditsTokens(View):
    def vectors(self, usages, background):
        usages[0].analyzed.forms.append(Form("x", "x", "x", "X", "X"))
        return np.ones((len(usages), 1))


class DropsARow(View):
    def vectors(self, usages, background):
        return np.ones((len(usages) - 1, 2))


class DividesBySpread(Normalizer):
    def fit(self, similarities):
        return lambda cosines: cosines / similarities.std()


class TakesRoots(Normalizer):
    def fit(self, similarities):
        return np.sqrt


class SortsInPlace(Normalizer):
    def fit(self, similarities):
        similarities.sort()
        return lambda cosines: cosines


class RefitsOnEachCall(Normalizer):
    def fit(self, similarities):
        return lambda cosines: cosines - cosines.mean()


class AddsInPlace(Combiner):
    def fit(self, pairs):
        return lambda scores: np.add(scores, 1, out=scores).sum(axis=0)


class PopsMerges(StopCriterion):
    def cut(self, tree, evidence):
        del tree.merges[-1:]
        return len(tree)


class CutsPastTheEnd(StopCriterion):
    def cut(self, tree, evidence):
        return 3


class SplitsByPosition(Clusterer):
    def cluster(self, evidence):
        return np.arange(evidence.size) % 2


class RelabelsInPlace(Refiner):
    def refine(self, labels, evidence):
        labels[:] = 0
        return labels


class Noisy(Metric):
    def score(self, answers):
        return random.random()


class MisplacesTokens(Analyzer):
    def tokens(self, sentence, language):
        return [
            (0, Form(word, word, word, "WORD", "WORD")) for word in sentence.split() if word.isascii() and word != "b"
        ]


class ClaimsEverything(Reader):
    def recognizes(self, source):
        return True

    def read(self, source):
        return []


@pytest.mark.parametrize(
    ("plugin", "failed"),
    [
        (Unseeded, {"determinism"}),
        (HashesStrings, {"determinism"}),
        (Noisy, {"determinism"}),
        (NumbersRows, {"row order"}),
        (RefitsOnEachCall, {"row order"}),
        (SplitsByPosition, {"row order"}),
        (DividesByContext, {"edge cases"}),
        (DividesBySpread, {"edge cases"}),
        (TakesRoots, {"edge cases"}),
        (CutsPastTheEnd, {"edge cases"}),
        (ClaimsEverything, {"edge cases"}),
        (EditsTokens, {"inputs unchanged"}),
        (SortsInPlace, {"inputs unchanged"}),
        (AddsInPlace, {"inputs unchanged"}),
        (PopsMerges, {"inputs unchanged"}),
        (RelabelsInPlace, {"inputs unchanged"}),
        (DropsARow, {"ordinary input", "edge cases"}),
        (MisplacesTokens, {"ordinary input"}),
    ],
)
def test_each_fault_is_caught_by_its_check(plugin, failed):
    report = check_plugin(plugin)
    assert set(report.failures) == failed, str(report)
    with pytest.raises(PluginError, match=plugin.name):
        report.raise_for_failures()


def test_a_plugin_that_never_ends_is_stopped():
    class Endless(StopCriterion):
        def cut(self, tree, evidence):
            return next(n for n in itertools.count() if n < 0)

    assert set(check_plugin(Endless, timeout=1).failures) == {"termination"}
