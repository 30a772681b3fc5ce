import numpy as np
import pytest
from helpers import read_rows, write, write_rows
from scipy.spatial.distance import jensenshannon

from senseweave import novel
from senseweave.studies.novelty.periods import graded_change
from senseweave.toolkit import InputError
from senseweave_plugins.linkers.tanaka import Tanaka

PIPELINE = {"views": [{"use": "association", "weighting": "ppmi"}], "stop": {"use": "cluster-count", "clusters": 2}}
RIVER = [
    f"The {word} swam by the bank in the river water."
    for word in ["duck", "swan", "otter", "trout", "dog", "child", "frog", "eel"]
]
MONEY = [
    f"A {word} took a bank loan and paid money."
    for word in ["farmer", "baker", "judge", "nurse", "pilot", "singer", "clerk", "cook"]
]
GLOSSES = {"shore": "the land beside a river or other water", "firm": "a company that gives a loan of money"}


def usages():
    return write_rows("usages.csv", [{"word": "bank", "text": text} for text in RIVER + MONEY])


def dictionary(*senses):
    return write_rows(
        "dictionary.csv",
        [{"word": "bank", "sense": sense, "gloss": GLOSSES.get(sense, "a row of switches")} for sense in senses],
    )


def test_nothing_is_new_in_a_complete_dictionary(cli):
    spec = write("preset.yaml", f"pipeline: {PIPELINE}")
    printed = cli(
        "novel", usages(), "--dictionary", dictionary("shore", "firm", "row"), "--preset", spec, "--out", "out"
    )
    rows = read_rows("out/assignments.tsv")
    assert "Nothing new." in printed and list(rows[0])[:5] == ["id", "word", "cluster", "sense", "novelty"]
    assert [row["sense"] for row in rows] == ["shore"] * 8 + ["firm"] * 8


def test_a_hidden_sense_is_the_top_candidate():
    result = novel(usages(), dictionary=dictionary("shore"), preset=PIPELINE)
    assert [row["sense"].partition("-")[0] for row in result.assignments()] == ["shore"] * 8 + ["new"] * 8
    assert [(row["new"], "loan" in row["example"]) for row in result.candidates()] == [("yes", True), ("no", False)]


def test_tanakas_boundary_is_the_largest_relative_drop():
    assert Tanaka().boundary(np.array([0.1, 0.8, 0.5, 0.08])) == 0.5
    assert Tanaka().boundary(np.array([0.8, 0.5, 0.3])) == 0


def test_a_scan_takes_the_frequent_words_that_the_dictionary_has():
    result = novel(
        write("corpus.txt", "\n".join(RIVER + MONEY)), dictionary=dictionary("shore"), preset=PIPELINE, min_frequency=8
    )
    assert list(result.words) == ["bank"]


def test_axolotl_uses_its_old_rows_and_never_the_new_rows_gold():
    def assigned(show_gold):
        rows = [("old", "shore", GLOSSES["shore"], RIVER[0]), ("old", "row", "a row of switches", "")]
        rows += [("new", "firm" * show_gold, GLOSSES["firm"] * show_gold, text) for text in MONEY]
        rows += [("new", "shore" * show_gold, GLOSSES["shore"] * show_gold, text) for text in RIVER[1:]]
        table = [
            {"usage_id": n, "word": "bank", "sense_id": s, "gloss": g, "example": e, "period": p}
            for n, (p, s, g, e) in enumerate(rows)
        ]
        return [
            (row["id"], row["sense"], row["novelty"])
            for row in novel(write_rows("axolotl.tsv", table), preset=PIPELINE).assignments()
        ]

    assert assigned(True) == assigned(False)
    assert [(usage, sense) for usage, sense, _ in assigned(True)] == [
        (str(n), "new-1" if n < 10 else "shore") for n in range(2, 17)
    ]


def test_two_corpora_are_two_periods():
    novel(
        [write("z.txt", "\n".join(RIVER[:6])), write("a.txt", "\n".join(RIVER[6:] + MONEY))],
        "out",
        words=["bank"],
        preset=PIPELINE | {"views": ["adjacent"]},
    )
    (change,) = read_rows("out/changes.csv")
    assert (change["gained"], change["lost"]) == ("1", "0") and float(change["change"]) > 0.3
    gained = [(row["period"], row["share"]) for row in read_rows("out/shares.csv") if row["change"] == "gained"]
    assert gained == [("1: z.txt", "0.0"), ("2: a.txt", "0.8")]


def test_graded_change_by_hand():
    cosines = np.array([[1, 0.8, 0.2, 0.2], [0.8, 1, 0.2, 0.2], [0.2, 0.2, 1, 0.2], [0.2, 0.2, 0.2, 1]])
    changes = [
        graded_change(np.array(labels), cosines, [0, 1], [2, 3]) for labels in ([0, 0, 1, 1], [0, 0, 0, 1], [0] * 4)
    ]
    assert changes == pytest.approx([0.8, 0.8 * jensenshannon([1, 0], [0.5, 0.5], base=2), 0], abs=1e-6)


def test_schwarz_finds_a_small_outlying_cluster_of_translations():
    rows = [{"word": "bank", "text": text, "translation": "shore water"} for text in RIVER * 3 + MONEY[:2]]
    rows = [row | {"text": f"{'No' * n} {row['text']}"} for n, row in enumerate(rows)]
    rows[-2]["translation"] = rows[-1]["translation"] = "money firm"
    result = novel(write_rows("usages.csv", rows), preset="schwarz", language="en")
    assert [(row["new"], row["usages"]) for row in result.candidates()] == [("yes", 2), ("no", 24)]


def test_there_must_be_something_to_compare_with():
    with pytest.raises(InputError, match="Give a --dictionary"):
        novel(usages(), preset=PIPELINE)
