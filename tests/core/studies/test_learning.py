"""Steps that learn from gold, and the split that keeps test words from them."""

import gc
import types

import numpy as np
import pytest
from helpers import ENGLISH, SAMPLE, blobs, evidence, read_rows
from pydantic import PrivateAttr
from scipy.spatial.distance import pdist
from sklearn.linear_model import LogisticRegression

from senseweave import (
    Clusterer,
    Combiner,
    Linear,
    Normalizer,
    Record,
    Runtime,
    SenseweaveError,
    StopCriterion,
    TrainingWord,
    Weighted,
    induce,
    run,
)
from senseweave.toolkit import component

ROWS = read_rows(SAMPLE / "homonyms.tsv")
LEARNED = {
    "views": ["adjacent", {"use": "association", "weighting": "ppmi"}],
    "clusterer": {"use": "agglomerative", "linkage": "average"},
    "combiner": "learned-weights",
    "stop": "learned-threshold",
}


def experiment(rows=ROWS, **sections):
    spec = {"data": rows, "pipeline": LEARNED, "compare": {"metrics": ["ari"], "seeds": 1}, **sections}
    return run(spec, runtime=Runtime(jobs=1))


def of_system(result, column, system="pipeline"):
    return {row["word"]: row[column] for row in result.per_word if row["system"] == system}


def clusters(result, word):
    return [row["cluster"] for row in result.assignments() if (row["system"], row["word"]) == ("pipeline", word)]


@pytest.mark.parametrize("split", [{}, {"test": ["bank", "bat"]}])
def test_a_words_own_gold_cannot_change_its_clusters(split):
    scrambled = [row | {"sense": str(n % 7)} if row["word"] == "bank" else row for n, row in enumerate(ROWS)]
    plain, changed = experiment(split=split), experiment(scrambled, split=split)
    assert clusters(plain, "bank") == clusters(changed, "bank")
    assert of_system(plain, "learned")["bank"] == of_system(changed, "learned")["bank"] != ""
    # It does reach the words for which it is a training word.
    assert (of_system(plain, "learned") == of_system(changed, "learned")) == bool(split)


def reachable(root):
    seen, waiting = {}, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | types.ModuleType):
            seen[id(each)] = each
            waiting += (each.__closure__ or ()) if isinstance(each, types.FunctionType) else gc.get_referents(each)
    return seen.values()


def test_learners_are_handed_the_training_words_and_no_path_to_others():
    seen = {}

    def learn(self, words):
        seen[self.kind] = [word.name for word in words]
        assert not any(
            isinstance(each, Record) or each == "gold river" for each in reachable(words) if not hasattr(each, "shape")
        )
        return self

    class Scaling(Normalizer):
        def fit(self, similarities):
            return Linear()

    class Summing(Combiner):
        def fit(self, pairs):
            return Weighted([1, 1])

    class Stopping(StopCriterion):
        def cut(self, tree, evidence):
            return 0

    Scaling.learn = Summing.learn = Stopping.learn = learn
    pipeline = LEARNED | {"normalizer": Scaling(), "combiner": Summing(), "stop": Stopping()}
    # The corpus's vocabulary is no secret, so the gold senses get names that are not words of it.
    rows = [row | {"sense": f"gold {row['sense']}"} for row in ROWS]
    result = experiment(rows, pipeline=pipeline, split={"train": ["cell", "bat"], "dev": ["bill"]})
    assert seen == dict.fromkeys(["normalizer", "combiner", "stop-criterion"], ["bat", "cell"])
    assert set(of_system(result, "ari", "random")) == {row["word"] for row in ROWS} - {"bat", "cell", "bill"}


def test_a_model_kept_outside_the_parameters_is_not_carried_between_folds():
    class Remembering(StopCriterion):
        _words: list = PrivateAttr(default_factory=list)

        def learn(self, words):
            self._words += [word.name for word in words]
            return self

        def cut(self, tree, evidence):
            assert len(self._words) == 3 and evidence.usages[0].word not in self._words
            return tree.merges_for(len(self._words))

    pipeline = {"views": ["adjacent"], "stop": Remembering()}
    result = experiment(read_rows(ENGLISH), pipeline=pipeline, variants={"random": {"clusterer": "singletons"}})
    assert set(of_system(result, "clusters").values()) == {3}


def test_tuning_chooses_on_the_dev_words():
    grid, dev = {"stop.clusters": [2, 3, 8]}, ["bill", "pitch", "spring"]
    pipeline = LEARNED | {"combiner": "mean", "stop": "cluster-count"}
    on_dev = experiment(pipeline=pipeline, grid=grid, split={"test": dev}).scores
    best = max((f"clusters={k}" for k in grid["stop.clusters"]), key=lambda name: on_dev[name]["ari"])
    tuned = experiment(pipeline=pipeline | {"tune": {"grid": grid}}, split={"dev": dev})
    assert set(of_system(tuned, "chosen").values()) == {best} and len(tuned.dataset.words) == 9


def test_shares_divide_the_words_whatever_the_row_order():
    tested = [set(of_system(experiment(rows, split={"train": 0.5, "dev": 0.25}), "ari")) for rows in (ROWS, ROWS[::-1])]
    assert tested[0] == tested[1] and len(tested[0]) == 3


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"split": {"train": ["bank"], "test": ["bank"]}}, "under both"),
        ({"split": {"train": 0.7, "dev": 0.7}}, "may not pass 1"),
        ({"split": {"dev": ["bank"]}}, "needs training words"),
        ({"split": {"train": ["bank", "light", "plant", "run"]}}, "no test words"),
        ({"variants": {"tuned": {"tune": {"grid": {"normalizer": ["none", "rank"]}}}}}, "needs dev words"),
    ],
)
def test_splits_that_cannot_work(sections, message):
    with pytest.raises(SenseweaveError, match=message):
        experiment(read_rows(ENGLISH), **sections)


def test_without_gold_a_learner_is_refused_before_any_work():
    with pytest.raises(SenseweaveError, match="'learned-weights' learns from gold"):
        induce(ENGLISH, preset=LEARNED)


def training_word(seed):
    telling, senses = blobs([8, 7, 6], noise=0.3, seed=seed)
    noise = np.random.default_rng(seed + 100).normal(size=(21, 5))
    clusterer = component(Clusterer, LEARNED["clusterer"])
    return TrainingWord(str(seed), evidence(telling, noise), senses, clusterer)


def test_the_learned_weights_are_those_of_a_logistic_regression():
    words = [training_word(seed) for seed in range(6)]
    learned = component(Combiner, "learned-weights").learn(words)
    cosines = np.concatenate([1 - pdist(word.evidence.spaces["0"].matrix, "cosine") for word in words])
    same = np.concatenate([pdist(word.senses[:, None]) == 0 for word in words])
    expected = LogisticRegression(C=np.inf).fit(cosines[:, None], same)
    # Regularization shrinks ours a little.
    assert learned.weights["0"] == pytest.approx(expected.coef_[0, 0], rel=0.15) and learned.weights["1"] < 0.3
    assert learned.bias == pytest.approx(expected.intercept_[0], rel=0.15)


def test_the_learned_threshold_finds_each_new_words_own_number_of_senses():
    def word(sizes, seed):
        vectors, senses = blobs(sizes, noise=0.08, seed=seed)
        return TrainingWord(str(seed), evidence(vectors), senses, component(Clusterer, LEARNED["clusterer"]))

    stop = component(StopCriterion, "learned-threshold").learn([word([6, 5, 4], seed) for seed in range(5)])
    for sizes in ([12], [7, 7], [4, 4, 4, 4, 4]):
        new = word(sizes, 9)
        assert sum(sizes) - stop.cut(new.tree, new.evidence) == len(sizes)
