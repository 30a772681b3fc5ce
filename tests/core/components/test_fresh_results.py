"""Views that no file vouches for, and views that say nothing."""

import pytest
from helpers import ENGLISH

from senseweave import OpenCorpus, Runtime, View, check_plugin, run

THREE = {"use": "cluster-count", "clusters": 3}


def notebook_view(state):
    class Notebook(View):
        def fit(self, background):
            return {"window": state["window"]}

        def vectors(self, usages, background):
            state.setdefault("calls", []).append(usages[0].word)
            # Another instance, made where the work is done, must not be served an earlier call's fit either.
            return [usage.bag(int(background.fitted(type(self)())["window"])) for usage in usages]

    return Notebook()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_changed_global_changes_the_result(jobs):
    def purity(view):
        spec = {"data": ENGLISH, "pipeline": {"views": [view], "stop": THREE}, "compare": {"seeds": 1}}
        return run(spec, runtime=Runtime(jobs=jobs)).scores["pipeline"]["purity"]

    state = {"window": 1}
    view = notebook_view(state)
    before = purity(view)
    state["window"] = 9
    assert before != purity(view) == purity(notebook_view({"window": 9}))


def test_within_a_call_it_is_computed_once_and_an_open_corpus_asks_again():
    state = {"window": 1}
    pipeline = {"views": [notebook_view(state)], "stop": THREE}
    run({"data": ENGLISH, "pipeline": pipeline, "grid": {"normalizer": ["none", "rank"]}}, runtime=Runtime(jobs=1))
    assert sorted(state["calls"]) == ["bank", "light", "plant", "run"]
    corpus = OpenCorpus(ENGLISH, preset=pipeline, runtime=Runtime(jobs=1))
    before = [row["cluster"] for row in corpus.senses("bank").assignments()]
    state["window"] = 9
    assert before != [row["cluster"] for row in corpus.senses("bank").assignments()]


def test_a_flat_view_is_reported_even_from_the_cache(caplog):
    views = {"near": "adjacent", "blank": {"use": "precomputed"}}
    rows = [{"id": n, "word": "bank", "text": f"{word} bank"} for n, word in enumerate(["a", "the", "the old", "my"])]
    for _ in range(2):
        caplog.clear()
        run({"data": rows, "pipeline": {"views": views}}, vectors={n: [1, 2] for n in range(4)}, language="en")
        assert "The view 'blank' is empty or constant for bank" in caplog.text and "'near'" not in caplog.text


class Empty(View):
    def vectors(self, usages, background):
        return [{} for _ in usages]


def test_the_check_fails_a_view_that_says_nothing():
    assert list(check_plugin(Empty).failures) == ["tells usages apart"]
