import math

import numpy as np
import pytest
from helpers import features, listed, load, load_texts, write

from senseweave import NamedMatrix, build_vectors
from senseweave.toolkit import Space
from senseweave_plugins.views.association import Association
from senseweave_plugins.views.characters import Characters
from senseweave_plugins.views.local import Local
from senseweave_plugins.views.neighbour_vectors import NeighbourVectors
from senseweave_plugins.views.translation import Translation
from senseweave_plugins.views.word_vectors import WordVectors

DOCUMENTS = ["river boat", "river boat", "river fish", "money"]


def cosines(view, dataset):
    return Space(
        NamedMatrix(*build_vectors(view, [usage for _, usage in listed(dataset)], dataset.background))
    ).cosines()


def test_ppmi_and_idf_by_hand():
    dataset = load_texts("bank", ["bank boat"], DOCUMENTS)
    assert features(Association(weighting="ppmi"), dataset) == [
        pytest.approx({"boat": math.log(2), "river": math.log(4 / 3)})
    ]
    assert features(Association(weighting="idf"), dataset) == [
        pytest.approx({"boat": 2 * math.log(2) ** 2, "river": 2 * math.log(2) * math.log(4 / 3)})
    ]


@pytest.mark.parametrize("weighting", ["counts", "idf", "ppmi"])
def test_svd_at_full_rank_keeps_the_cosines(weighting):
    dataset = load_texts("bank", ["bank boat", "bank fish river", "bank money boat"], DOCUMENTS)
    assert cosines(Association(weighting=weighting, dimensions=9), dataset) == pytest.approx(
        cosines(Association(weighting=weighting), dataset), abs=1e-5
    )


def test_a_dictionary_adds_its_glosses_words_as_columns():
    load_texts("bank", ["bank river"], DOCUMENTS)
    dictionary = write("dictionary.csv", "word,gloss\ntrout,a fish that is found in the streams of the north")
    dataset = load("usages.csv", background="background.csv", dictionary=dictionary, language="en")
    assert features(Association(vocabulary=1), dataset) == [{"river": 3, "fish": 1}]


@pytest.mark.parametrize("view", [NeighbourVectors(dimensions=4), WordVectors(dimensions=8, epochs=40)])
def test_words_with_the_same_neighbours_get_like_vectors(view):
    random = np.random.default_rng(0)
    subjects = [["river", "stream", "water", "boat", "fish"], ["money", "cash", "loan", "debt", "price"]]
    documents = [" ".join(random.choice(subjects[n % 2], 40)) for n in range(300)]
    found = cosines(view, load_texts("bank", ["bank river", "bank stream", "bank money"], documents))
    assert found[0, 1] > found[0, 2] + 0.5


def test_local_keeps_only_features_that_usages_share():
    first, _ = features(Local(), load_texts("積む", ["荷物を積む", "貨物を積んだ"], language="ja"))
    assert first["*物*"] == pytest.approx(0.7 / math.sqrt(2)) and first["-1 を"] == 1 and "荷物" not in first


def test_translation_comes_from_a_parallel_corpus():
    corpus = write("pairs.tsv", "text\ttranslation\n荷物を積んだ。\tThey loaded the bags.\n雨だ。\tIt rains.\n")
    assert features(Translation(), load(corpus, words=["積む"])) == [{"load": 1, "bag": 1}]


def test_characters_match_other_spellings_within_their_reach():
    dataset = load_texts("bank", ["bank of the ryver", "bank of the river", "bank of the money"])
    near, wide = (cosines(Characters(reach=reach), dataset) for reach in (7, 25))
    assert near == pytest.approx(np.ones((3, 3)))
    assert wide[0, 1] > wide[0, 2]
