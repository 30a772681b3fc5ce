from pathlib import Path

import numpy as np
import pytest
from helpers import read_rows, write, write_rows
from scipy.spatial.distance import jensenshannon

from senseweave import Judgement, Linker, Links, Runtime, novel
from senseweave.studies.novelty.periods import counted_links, graded_change
from senseweave.toolkit import InputError, PluginError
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
    assert "Read 16 usages of 1 word." in printed and "No sense is clearly new. The weakest links:" in printed
    assert "No usage that was read fits 1 known sense: bank row" in printed
    assert list(rows[0])[:5] == ["id", "word", "cluster", "sense", "novelty"]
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


def test_a_word_that_the_dictionary_lacks_is_a_missing_entry_and_no_candidate(cli):
    rows = [{"word": word, "text": text} for word in ("bank", "river") for text in RIVER]
    spec = write("preset.yaml", f"pipeline: {PIPELINE}")
    printed = cli(
        "novel", write_rows("usages.csv", rows), "--dictionary", dictionary("shore"), "--preset", spec, "--out", "out"
    )
    assert "The dictionary has no entry for: river" in printed
    assert {row["word"] for row in read_rows("out/candidates.csv")} == {"bank"}
    assert Path("out/missing-entries.txt").read_text() == "river\n"
    assert len(read_rows("out/assignments.tsv")) == 16


def test_a_scan_lists_the_frequent_words_that_have_no_entry():
    corpus = write("corpus.txt", "\n".join(RIVER + MONEY))
    result = novel(corpus, dictionary=dictionary("shore"), preset=PIPELINE, min_frequency=8)
    assert {"loan", "river"} <= set(result.tables["missing-entries.txt"].split())


def kinds(result, word):
    return {(sense.kind, sense.name): sense.size for sense in result[word].senses if sense.kind != "sense"}


def test_phrases_with_entries_names_and_verbs_are_not_new_senses():
    holidays = [f"We rested on the bank holiday in {month}." for month in ("May", "June", "August")]
    names = [f"A {who} from the World Bank came." for who in ("man", "woman", "clerk")]
    verbs = [f"They will bank {what} tomorrow." for what in ("it", "them", "these")]
    entries = [
        {"word": "bank", "sense": "shore", "gloss": GLOSSES["shore"]},
        {"word": "Bank holiday", "sense": "1", "gloss": "a public day of rest"},
    ]
    result = novel(
        write("corpus.txt", "\n".join(RIVER + holidays + names + verbs)),
        words=["bank"],
        dictionary=write_rows("dictionary.csv", entries),
        preset=PIPELINE,
    )
    assert kinds(result, "bank") == {
        ("phrase", "bank holiday"): 3,
        ("name", "World Bank"): 3,
        ("other-pos", "as verb"): 3,
    }
    (phrase,) = (sense for sense in result["bank"].senses if sense.kind == "phrase")
    assert phrase.link.own_entry.gloss == "a public day of rest"
    assert {row["new"] for row in result.candidates()} == {"no"}


def jmdict(*entries):
    parts = []
    for number, (spellings, gloss, example) in enumerate(entries):
        kanji = "".join(f"<k_ele><keb>{spelling}</keb></k_ele>" for spelling in spellings)
        shown = f'<example><ex_sent xml:lang="jpn">{example}</ex_sent></example>' if example else ""
        parts.append(f"<entry><ent_seq>{number}</ent_seq>{kanji}<sense><gloss>{gloss}</gloss>{shown}</sense></entry>")
    return write("JMdict.xml", f"<JMdict>{''.join(parts)}</JMdict>")


def test_an_inflected_idiom_and_another_entrys_spelling_are_reported_as_such():
    lines = ["先生の質問に答えた。", "記者の質問に答える。", "皆の期待に応えた。", "客の声に応えている。"]
    lines += ["店で金を使った。", "毎日この道具を使う。", "彼は客に気を使った。", "親に気をつかわないでください。"]
    dictionary = jmdict(
        (["答える"], "to answer the question of someone", "質問に答える。"),
        (["応える"], "to live up to what is expected", ""),
        (["使う"], "to make use of a thing", "道具を使う。"),
        (["気を使う", "気をつかう"], "to be considerate of the others", ""),
    )
    pipeline = PIPELINE | {"stop": {"use": "cluster-count", "clusters": 1}}
    result = novel(
        write("corpus.txt", "\n".join(lines)), words=["答える", "使う"], dictionary=dictionary, preset=pipeline
    )
    assert kinds(result, "答える") == {("spelling", "応える"): 2}
    assert kinds(result, "使う") == {("phrase", "気を使う"): 2}


def test_without_an_encoder_foreign_glosses_are_refused_before_the_corpus_is_indexed(monkeypatch):
    monkeypatch.delattr("senseweave.data.collection.Collection.dataset")
    dictionary = jmdict((["使う"], "to make use of a thing that one has at hand", ""))
    with pytest.raises(InputError, match="needs the neural extra"):
        novel(write("corpus.txt", "毎日この道具を使う。"), words=["使う"], dictionary=dictionary, preset="classic")


def test_a_sense_that_wins_no_cluster_is_still_seen_if_a_usage_fits_it():
    rows = [{"word": "bank", "text": text} for text in RIVER + MONEY[:1]]
    pipeline = PIPELINE | {"stop": {"use": "cluster-count", "clusters": 1}}
    result = novel(write_rows("usages.csv", rows), dictionary=dictionary("shore", "firm", "row"), preset=pipeline)
    assert len(result["bank"].senses) == 1
    assert [entry.id for entry in result["bank"].entries if not entry.fitting] == ["row"]


class ByKeyword(Linker):
    """Sure of the first sense where there is water, and otherwise of none."""

    name = "by-keyword"

    def judge(self, evidence, senses):
        is_wet = np.array(["water" in usage.text[usage.end : usage.end + 25] for usage in evidence.usages])
        return Judgement(np.column_stack([is_wet, ~is_wet]), is_wet)

    def link(self, labels, evidence, senses):
        novelty = np.bincount(labels, self.judge(evidence, senses).probabilities[:, 1]) / np.bincount(labels)
        return Links(np.zeros(len(novelty), int), novelty, novelty > 0.5)


@pytest.mark.parametrize("sample", [2000, 10])
def test_a_linkers_groups_replace_the_clusters_also_beyond_the_sample(sample):
    pipeline = PIPELINE | {"stop": {"use": "cluster-count", "clusters": 1}}
    given = {"dictionary": dictionary("shore"), "preset": pipeline, "linker": ByKeyword(), "runtime": Runtime(jobs=1)}
    rows = novel(usages(), sample=sample, **given).assignments()
    assert [(row["sense"][:3], row["novelty"]) for row in rows] == [("sho", 0)] * 8 + [("new", 1)] * 8


def test_a_linker_whose_probabilities_do_not_add_up_is_named():
    with pytest.raises(PluginError, match="by-keyword.*add up to 1"):
        novel(
            usages(),
            dictionary=dictionary("shore", "firm"),
            preset=PIPELINE,
            linker=ByKeyword(),
            runtime=Runtime(jobs=1),
        )


def test_changes_over_three_periods_by_hand():
    counts = np.array([[60, 40, 40], [0, 10, 50], [30, 10, 0], [0, 30, 0], [4, 5, 9]])
    links = counted_links(counts, ["1900", "1950", "2000"])
    assert [link.change for link in links] == ["", "gained", "lost", "lost", ""]
    assert links[1].periods == {"1900": 0, "1950": 10, "2000": 50}


def test_any_number_of_corpora_are_periods_and_the_summary_names_a_lost_sense(cli):
    paths = [
        write("c.txt", "\n".join(RIVER)),
        write("b.txt", f"{RIVER[0]}\n{MONEY[0]}"),
        write("a.txt", "\n".join(MONEY)),
    ]
    spec = write("preset.yaml", f"pipeline: {PIPELINE | {'views': ['adjacent']}}")
    printed = cli("novel", *paths, "--word", "bank", "--preset", spec, "--out", "out")
    assert "1 sense lost:" in printed and "(8 to 1 to 0 usages)" in printed and "(0 to 1 to 8 usages)" in printed
