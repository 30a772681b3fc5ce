import json

import pytest
from helpers import ENGLISH, SAMPLE, read_rows, write

from senseweave import read_key, score
from senseweave.toolkit import InputError, SpecError

GOLD = "a.n a.n.1 x\na.n a.n.2 x\na.n a.n.3 y\na.n a.n.4 z\n"


def test_semeval2010_counts_singletons_as_pairs_and_unanswered_usages_as_a_cluster(caplog):
    system = write("system.key", "a.n a.n.3 c/0.2 d/0.8\na.n a.n.4 e\na.n a.n.4 c\na.n a.n.9 e\n")
    scores = score(write("gold.key", GOLD), system, "semeval2010")
    assert (scores["paired-f"], scores["v-measure"]) == (1, 1)
    assert all(
        text in caplog.text
        for text in ("1 lines that repeat", "no answer for 2 of 4", "1 usages that the gold key lacks")
    )


def test_fuzzy_b_cubed_by_hand():
    gold, system = write("gold.key", "a 1 x\na 2 x\n"), write("system.key", "a 1 c/4 d/2\na 2 d/3\n")
    assert score(gold, system, "semeval2013")["fuzzy-b-cubed"] == pytest.approx(2 * 0.5 * 1 / 1.5)


def test_axolotl_by_hand():
    head = "usage_id\tword\tsense_id\tperiod\n"
    gold = write(
        "gold.tsv", head + "1\ta\tx\told\n2\ta\tx\tnew\n3\ta\tx\tnew\n4\ta\tz\tnew\n5\tb\ty\told\n6\tb\tq\tnew\n"
    )
    system = write(
        "system.tsv",
        "id\tword\tcluster\tsense\tnovelty\n2\ta\t1\tx\t0.1\n3\ta\t2\tn\t0.8\n4\ta\t2\tn\t0.9\n6\tb\t1\tn\t0.7\n",
    )
    assert score(gold, system, "axolotl") == pytest.approx(
        {"ari": (-0.5 + 1) / 2, "f1": ((2 / 3 + 0) / 2 + 1) / 2, "novelty-ap": (1 + 2 / 3) / 2}
    )


def test_assignments_and_their_key_score_as_the_run_did(cli):
    cli("run", SAMPLE / "compare.yaml", "--data", ENGLISH, "--out", "out")
    expected = next(row for row in read_rows("out/scores.csv") if row["system"] == "adjacent-only")
    cli("key", "out/assignments.tsv", "--system", "adjacent-only", "--out", "system.key")
    cli("key", ENGLISH, "--out", "gold.key")
    for arguments in ((ENGLISH, "out/assignments.tsv", "--system", "adjacent-only"), ("gold.key", "system.key")):
        scores = json.loads(cli("score", *arguments, "--protocol", "thesis", "--json"))
        assert [scores[name] for name in ("ari", "v-measure")] == pytest.approx(
            [float(expected[name]) for name in ("ari", "v-measure")], abs=1e-6
        )
    with pytest.raises(SpecError, match="Choose one with --system"):
        read_key("out/assignments.tsv")


def test_a_key_without_words_borrows_them():
    assert (
        score(write("gold.key", "t1 x%1\nt2 x%2\nt3 y%1\n"), write("system.key", "x t1 1\nx t2 1\ny t3 1\n"))["purity"]
        == 0.75
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a.n a.n.1 c/-1\n", "line 1: '-1' must be a number from 0"),
        ("b other c\n", "answers no usage"),
        ("", "no usage here"),
    ],
)
def test_bad_keys(text, message):
    with pytest.raises(InputError, match=message):
        score(write("gold.key", GOLD), write("system.key", text))
