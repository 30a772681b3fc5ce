from collections import Counter

import numpy as np
import pytest
from helpers import groups, load, write_rows
from planted import PIPELINE, by_frame, corpus, lines

from senseweave import Runtime, induce, novel, run
from senseweave.senses import selection
from senseweave.senses.sampling import varied_sample

ONE_JOB = Runtime(jobs=1, cache="cache")


def sampled_frames(word, size, is_corpus):
    sample, drawn = varied_sample(word, size, is_corpus)
    assert len(set(sample)) == size and set(drawn) <= set(sample) and len(drawn) == size // 2
    return Counter(word.usages[position].passage(6)[2].split()[-2] for position in sample)


def test_a_rare_collocate_gets_into_the_sample():
    texts = lines("tissue", 900) + lines("battery", 3)
    (word,) = load(write_rows("usages.csv", [{"word": "cell", "text": text} for text in texts])).words
    assert sampled_frames(word, 24, is_corpus=False)["battery"] == 3


def test_a_rare_genre_gets_into_the_sample_of_a_corpus_but_a_tables_columns_steer_nothing():
    texts = lines("tissue", 900)
    genres = ["fiction" if number < 3 else "lab" for number in range(len(texts))]
    rows = [{"text": text, "genre": genre, "word": "cell"} for text, genre in zip(texts, genres, strict=True)]
    (word,) = load(write_rows("usages.csv", rows)).words
    found = [
        sum(word.records[position].extra["genre"] == "fiction" for position in varied_sample(word, 32, is_corpus)[0])
        for is_corpus in (True, False)
    ]
    assert found == [3, 0]


@pytest.fixture
def blind_sample(monkeypatch):
    """A sample that holds only the commonest sense."""

    def tissue_only(word, size, is_corpus):
        sample = [position for position, record in enumerate(word.records) if "tissue" in record.text][:size]
        return sample, sample

    monkeypatch.setattr(selection, "varied_sample", tissue_only)


def test_usages_that_fit_no_sense_form_new_ones_or_are_unclear(blind_sample):
    path = corpus(tissue=100, prison=6, battery=4, odd=1)
    result = induce(path, words=["cell"], preset=PIPELINE, sample=20, runtime=ONE_JOB)
    assert by_frame(result, "cluster") == {"tissue": {1}, "prison": {2}, "battery": {3}, "odd": {4}}
    word = result["cell"]
    assert [(sense.kind, sense.size) for sense in word.senses] == [
        ("sense", 100),
        ("sense", 6),
        ("sense", 4),
        ("unclear", 1),
    ]
    assert [sense.share for sense in word.senses] == pytest.approx(np.array([100, 6, 4, 1]) / 111, abs=1e-6)
    assert word.clustered == 20 and "prison" in word.examples(word.senses[1], 1)[0].text

    experiment = run({"data": {"path": path, "words": ["cell"], "sample": 20}, "pipeline": PIPELINE}, runtime=ONE_JOB)
    clusters = {row["id"]: row["cluster"] for row in experiment.assignments() if row["system"] == "pipeline"}
    assert clusters == {row["id"]: row["cluster"] for row in result.assignments()}


def test_a_new_sense_is_found_once_however_many_batches_it_spans(blind_sample, monkeypatch):
    monkeypatch.setattr("senseweave.senses.second_look.BATCH", 4)
    result = induce(
        corpus(tissue=40, prison=20, battery=9), words=["cell"], preset=PIPELINE, sample=20, runtime=ONE_JOB
    )
    assert by_frame(result, "cluster") == {"tissue": {1}, "prison": {2}, "battery": {3}}


def test_novel_too_looks_beyond_the_sample_and_sets_names_apart(blind_sample):
    dictionary = write_rows("dictionary.csv", [{"word": "cell", "gloss": "a unit of tissue"}])
    path = corpus(tissue=40, prison=6, name=3)
    result = novel(path, words=["cell"], dictionary=dictionary, preset=PIPELINE, sample=20, runtime=ONE_JOB)
    found = [(sense.kind, sense.size, sense.link.is_new) for sense in result["cell"].senses]
    assert found == [("sense", 40, False), ("sense", 6, True), ("name", 3, False)]


def test_the_order_of_the_documents_does_not_matter():
    counts = {"tissue": 60, "blood": 40, "prison": 6, "phone": 6, "name": 4, "odd": 1}
    results = [
        induce(corpus(step=step, **counts), words=["cell"], preset=PIPELINE, sample=40, runtime=ONE_JOB)
        for step in (1, -1)
    ]
    rows = [
        {row["id"]: (row["cluster"], row["subsense"], row["how"]) for row in each.assignments()} for each in results
    ]
    assert rows[0] == rows[1] and results[0].saved.id == results[1].saved.id
    assert len(groups([cluster for cluster, _, _ in rows[0].values()])) == 5
