import pytest
from helpers import features, load_texts

from senseweave_plugins.views.adjacent import Adjacent
from senseweave_plugins.views.association import Association
from senseweave_plugins.views.context import Context
from senseweave_plugins.views.topic import Topic

TWO_SUBJECTS = ["river water fish boat river water"] * 15 + ["money loan cash debt money loan"] * 15


def test_adjacent_gives_each_position_its_own_features():
    dataset = load_texts("bank", ["We saw the bank close. It was late.", "Banks fail"])
    assert features(Adjacent(), dataset) == [
        {"-2 saw": 1, "-1 the": 1, "+1 close": 1, "+2 .": 1, "-2/VBD": 0.5, "-1/DT": 0.5, "+1/VB": 0.5, "+2/.": 0.5},
        {"+1 fail": 1, "+1/VB": 0.5},
    ]


def test_association_counts_documents_and_adds_a_repeated_word_twice():
    dataset = load_texts(
        "bank", ["The river bank. A river boat.", "the bank"], ["river river boat", "river fish", "bank fish"]
    )
    river, boat = {"river": 2, "boat": 1, "fish": 1}, {"river": 1, "boat": 1}
    assert features(Association(), dataset) == [{w: 2 * river[w] + boat.get(w, 0) for w in river}, {}]


def test_the_window_counts_every_token():
    dataset = load_texts("bank", ["river , of the bank"], ["river boat"])
    assert features(Association(window=3), dataset) == [{}]
    assert features(Association(window=4), dataset) == [{"river": 1, "boat": 1}]


def test_only_the_most_frequent_words_have_vectors():
    dataset = load_texts("bank", ["boat bank river"], ["river river boat"])
    assert features(Association(vocabulary=1), dataset) == [{"river": 1}]


def test_context_sets_weights_and_does_not_sum_them():
    dataset = load_texts("bank", ["river bank water river heron", "a bank loan"], TWO_SUBJECTS)
    assert features(Context(topics=2, topic_words=4, passes=20), dataset) == [
        {"river": 1, "water": 1, "heron": 1, "fish": 0.5, "boat": 0.5},
        {"loan": 1, "money": 0.5, "cash": 0.5, "debt": 0.5},
    ]


def test_topic_describes_the_usages_document():
    texts = ["a bank", "a bank", "the bank river loan money cash", "no bank"]
    rows = features(Topic(topics=2), load_texts("bank", texts, TWO_SUBJECTS, document=[0, 29, "", ""]))
    shares = [sum(share for name, share in row.items() if "river" in name) for row in rows]
    assert shares == pytest.approx([1, 0, 0.25, 0], abs=1e-3)
    assert rows[3] == {}
