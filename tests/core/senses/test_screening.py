import numpy as np
import pytest
from planted import PIPELINE, Slow, Topics, by_frame, corpus

from senseweave import Runtime, induce
from senseweave.senses import screening, selection
from senseweave.senses.guessing import RIDGE, Guesser
from senseweave.toolkit import PluginError

COUNTS = {"tissue": 250, "blood": 150, "prison": 6, "battery": 4, "odd": 1}


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    def without_the_rare(word, size, is_corpus):
        rare = ("battery", "comic")
        sample = [row for row, record in enumerate(word.records) if not any(x in record.text for x in rare)][:size]
        return sample, sample

    monkeypatch.setattr(selection, "varied_sample", without_the_rare)
    monkeypatch.setattr(screening, "READ", 30)


def induced(view, step=1, cache="cache", jobs=1):
    preset = PIPELINE | {"views": {"topics": view}}
    return induce(corpus(step, **COUNTS), words=["cell"], preset=preset, sample=80, runtime=Runtime(cache, jobs))


def labels(result):
    return {row["id"]: (row["cluster"], row["subsense"]) for row in result.assignments()}


@pytest.mark.parametrize("portion", [20_000, 200])
def test_few_usages_are_read_yet_all_get_their_senses_and_subsenses_even_those_that_the_sample_lacks(
    portion, monkeypatch
):
    read = set()
    monkeypatch.setattr(screening, "PORTION", portion)
    monkeypatch.setattr(Slow, "prepare", lambda self, usages, background: read.update(each.key for each in usages))
    result = induced(Slow())
    assert len(read) <= 80 + 30 * (2 if portion == 200 else 1) + COUNTS["prison"]
    found = by_frame(result, "cluster")
    assert found["tissue"] == found["blood"] == {1} and sorted(map(sorted, found.values())) == [[1], [1], [2], [3], [4]]
    assert by_frame(result, "subsense")["tissue"] != by_frame(result, "subsense")["blood"]
    assert labels(result) == labels(induced(Topics()))


def test_reading_goes_on_while_the_guesses_are_poor(monkeypatch):
    def noise(self, usages, background):
        return np.random.default_rng(0).normal(size=(len(usages), 8))

    read = set()
    monkeypatch.setattr(Slow, "rough_vectors", noise)
    monkeypatch.setattr(Slow, "prepare", lambda self, usages, background: read.update(each.key for each in usages))
    monkeypatch.setattr(screening, "READ", 120)
    preset = PIPELINE | {"views": {"topics": Slow()}, "stop": {"use": "cluster-count", "clusters": 2}}
    induce(corpus(tissue=250, blood=250), words=["cell"], preset=preset, sample=80, runtime=Runtime(jobs=1))
    assert len(read) > 2 * (80 + 120)


def test_neither_the_order_of_the_documents_nor_the_workers_matter():
    assert labels(induced(Slow())) == labels(induced(Slow(), step=-1, cache="other", jobs=2))


@pytest.mark.parametrize("wrong", [lambda count: np.ones((count + 1, 2)), lambda count: np.full((count, 2), np.nan)])
def test_unusable_rough_vectors_are_the_views_fault(wrong, monkeypatch):
    monkeypatch.setattr(Slow, "rough_vectors", lambda self, usages, background: wrong(len(usages)))
    with pytest.raises(PluginError, match="rough vectors"):
        induced(Slow())


def test_the_guesser_is_ridge_regression_however_its_lessons_are_split():
    from sklearn.linear_model import Ridge

    random = np.random.default_rng(0)
    vectors, classes = random.normal(size=(50, 6)), random.integers(3, size=30)
    guesser = Guesser(vectors, 3)
    for rows in np.split(np.arange(30), [7]):
        guesser.learn(rows, classes[rows])
    expected = Ridge(RIDGE, fit_intercept=False).fit(vectors[:30], np.eye(3)[classes]).predict(vectors)
    assert guesser.scores() == pytest.approx(expected, abs=1e-6)
