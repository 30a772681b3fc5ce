"""Every figure that the official scorers printed, to the digits they printed."""

import pytest
from helpers import read_rows

from senseweave import read_key, score

SUFFIXES = {"all": "", "n": "-nouns", "v": "-verbs"}


def printed(text, least_decimals=3):
    """Equal to a number that rounds to this text. Java's doubles are taken to 12 places."""
    decimals = 12 if "E" in text else min(max(len(text.partition(".")[2]), least_decimals), 12)
    return pytest.approx(float(text), abs=0.5001 * 10**-decimals)


def test_semeval2010(real_data):
    folder = real_data / "en/semeval2010"
    gold = read_key(folder / "evaluation/unsup_eval/keys/all.key")
    unsupervised, supervised = (read_rows(folder / f"expected/{name}.tsv") for name in ("unsupervised", "supervised"))
    scores = {
        key: score(gold, folder / "evaluation" / key, "semeval2010")
        for key in {row["key"] for row in unsupervised + supervised}
    }
    found, expected = {}, {}
    for row in unsupervised:
        for name, column in (("v-measure", "v_measure"), ("paired-f", "paired_fscore"), ("clusters", "clusters")):
            slot = row["key"], name + SUFFIXES[row["pos"]]
            found[slot], expected[slot] = scores[slot[0]][slot[1]], printed(row[column])
    for row in supervised:
        slot = row["key"], f"supervised-recall-{row['fold']}"
        found[slot], expected[slot] = scores[slot[0]][slot[1]], printed(row["recall"])
    assert len(found) > 250
    assert {slot: (value, expected[slot]) for slot, value in found.items() if value != expected[slot]} == {}


def test_semeval2013(real_data):
    folder = real_data / "en/semeval2013"
    wrong = {}
    for row in read_rows(folder / "expected/cluster.tsv"):
        scores = score(folder / "keys/gold/all.key", folder / row["key"], "semeval2013")
        for name in ("fuzzy-nmi", "fuzzy-b-cubed"):
            if scores[name] != printed(row[name.replace("-", "_")], 12):
                wrong[row["key"], name] = scores[name], row[name.replace("-", "_")]
    assert wrong == {}


@pytest.mark.parametrize(("name", "ari"), [("wiki-wiki", "0.392449"), ("active-dict", "0.159930")])
def test_russe(real_data, name, ari):
    folder = real_data / "multi/russe2018" / name
    assert score(folder / "train.csv", folder / "train.baseline-adagram.csv", "russe") == {"ari": printed(ari)}


def test_axolotl(real_data):
    folder = real_data / "multi/axolotl24"
    scores = score(folder / "axolotl.dev.fi.tsv", folder / "sample_predictions_track1.tsv", "axolotl")
    assert scores == {"ari": printed("0.022"), "f1": printed("0.222")}


def test_semcor_wsi_with_one_cluster_a_word(real_data):
    gold = read_key(real_data / "en/semcor-wsi/semcorwsi_dataset_all_dev.csv", as_gold=True)
    one = type(gold)(gold.path, {word: {usage: {"1": 1} for usage in usages} for word, usages in gold.labels.items()})
    assert (len(gold), len(gold.labels)) == (15_308, 1_271)
    assert score(gold, one, "semcor-wsi")["b-cubed-f"] == printed("0.736")
