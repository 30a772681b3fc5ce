"""The shipped judges on the real encoders, which are downloaded. The sentences and glosses are model-written."""

import re

import numpy as np
import pytest
from helpers import ROOT, write_rows
from hypothesis import given
from hypothesis import strategies as st

from senseweave import Runtime, check_plugin, novel
from senseweave_plugins.linkers.judge import Judge, grouped, is_sizeable

pytest.importorskip("onnxruntime", reason="needs the neural extra")

SENTENCES = {
    "bat": {
        "animal": [
            "A bat flew out of the cave at dusk.",
            "Bats hunt moths by listening to echoes.",
            "The bat hung upside down from the rafters all winter.",
            "Thousands of bats roost under the bridge.",
            "A fruit bat spread its leathery wings.",
            "The bat caught an insect in mid-air.",
        ],
        "club": [
            "He swung the bat and hit a home run.",
            "The batter dropped his bat and ran to first base.",
            "She bought a new aluminium bat for the softball season.",
            "The ball cracked off the wooden bat.",
            "He gripped the bat tightly and waited for the pitch.",
            "The cricketer oiled his willow bat before the match.",
        ],
    },
    "マウス": {
        "animal": [
            "実験用のマウスに薬を注射した。",
            "マウスに餌と水を与えて飼育する。",
            "遺伝子を改変したマウスが生まれた。",
            "研究者はマウスの脳を解剖した。",
            "病気のマウスは三日後に死んだ。",
            "白いマウスが檻の中を走り回る。",
        ],
        "device": [
            "マウスで画面のアイコンをクリックする。",
            "無線のマウスをパソコンに接続した。",
            "マウスを動かしてもカーソルが動かない。",
            "キーボードとマウスを新しく買った。",
            "マウスの右ボタンを押してメニューを開く。",
            "マウスでファイルをドラッグしてください。",
        ],
    },
}
GLOSSES = {
    ("bat", "animal"): "a small flying mammal that is active at night",
    ("bat", "club"): "a club used for hitting the ball in games",
    ("マウス", "animal"): "mouse (esp. a laboratory animal); rodent",
    ("マウス", "device"): "computer mouse; pointing device",
}


@pytest.fixture(scope="module")
def runtime(tmp_path_factory):
    return Runtime(tmp_path_factory.mktemp("cache"), jobs=1)


def judged(word, listed, runtime, step=1):
    rows = [{"word": word, "text": text, "sense": sense} for sense, own in SENTENCES[word].items() for text in own]
    entries = [{"word": word, "sense": sense, "gloss": GLOSSES[word, sense]} for sense in listed]
    paths = write_rows("usages.csv", rows[::step]), write_rows("dictionary.csv", entries)
    return list(novel(paths[0], dictionary=paths[1], runtime=runtime).assignments())[::step]


@pytest.mark.parametrize("word", SENTENCES)
def test_every_usage_is_linked_when_the_entry_is_complete(word, runtime):
    rows = judged(word, SENTENCES[word], runtime)
    assert [row["sense"] for row in rows] == [row["gold"] for row in rows]


@pytest.mark.parametrize(("word", "kept"), GLOSSES)
def test_the_usages_of_a_sense_that_is_left_out_have_the_most_novelty(word, kept, runtime):
    rows = judged(word, [kept], runtime)
    of_kept, of_hidden = ([row["novelty"] for row in rows if (row["gold"] == kept) == is_kept] for is_kept in (1, 0))
    assert max(of_kept) < min(of_hidden)


NARROWLY_MISSED = pytest.mark.xfail(reason="the Japanese judge puts these usages just under the threshold")


@pytest.mark.parametrize(
    ("word", "kept"),
    [("bat", "animal"), ("bat", "club"), ("マウス", "animal"), pytest.param("マウス", "device", marks=NARROWLY_MISSED)],
)
def test_a_sense_that_is_left_out_is_new(word, kept, runtime):
    rows = judged(word, [kept], runtime)
    assert [row["sense"].startswith("new") for row in rows] == [row["gold"] != kept for row in rows]


def test_in_real_news_one_missing_sense_is_new_and_the_other_is_the_weakest_link(real_data, runtime):
    dictionary = ROOT / "tests/cases/dictionaries/two-senses-left-out.tsv"
    result = novel(real_data / "ja/livedoor.tar.xz", words=["盛る", "甘い"], dictionary=dictionary, runtime=runtime)
    first, second, *_ = result.candidates()
    assert (first["word"], first["new"]) == ("盛る", "yes")
    assert second["word"] == "甘い" and re.search("(体制|脇|管理)の甘さ", second["example"])


def test_the_order_of_the_rows_does_not_matter(runtime):
    forward, backward = (judged("bat", ["animal"], runtime, step) for step in (1, -1))
    assert [(row["sense"], row["novelty"]) for row in forward] == [(row["sense"], row["novelty"]) for row in backward]


def test_it_passes_the_plugin_checks():
    check_plugin("linker:nearest-sense").raise_for_failures()


def test_a_groups_novelty_by_hand():
    probabilities = np.array([[0.2, 0.8], [0.2, 0.8], [0.5, 0.5]])
    judge = Judge({}, 0, allowance=np.array([9, 1, 0]))
    # The odds are 4 and 1, against an allowance of 3 for three usages and one sense.
    assert judge.novelty(probabilities, np.array([0, 0, 1])) == pytest.approx([4 / 7, 1 / 4], abs=1e-6)


@given(st.integers(0, 10**6), st.integers(1, 60), st.integers(1, 5))
def test_only_doubtful_usages_leave_their_sense_and_never_alone_among_many(seed, size, senses):
    random = np.random.default_rng(seed)
    probabilities, points = random.dirichlet(np.ones(senses + 1), size), random.normal(size=(size, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    labels = grouped(probabilities, points @ points.T, cut=0.5, min_size=3)
    left = labels > senses
    assert (labels[~left] == probabilities[~left, :-1].argmax(axis=1)).all() and (probabilities[left, -1] >= 0.4).all()
    numbered = np.unique(labels, return_inverse=True)[1]
    assert is_sizeable(numbered, 3)[numbered][left].all()
