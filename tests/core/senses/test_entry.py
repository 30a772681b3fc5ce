import json
import math
from pathlib import Path

import numpy as np
import pytest
from helpers import ENGLISH, JAPANESE, groups, load, load_texts, write, write_rows
from planted import PIPELINE, TwoLevels, by_frame, corpus

from senseweave import Merge, Runtime, SenseweaveError, Tree, induce
from senseweave.senses.edits import edited_result
from senseweave.senses.examples import readability
from senseweave.senses.frequencies import frequencies
from senseweave.senses.relations import related_words
from senseweave.senses.spread import document_attributes
from senseweave.text.records import Record

ONE_JOB = Runtime(jobs=1, cache="cache")
COUNTS = {"tissue": 30, "blood": 20, "prison": 5, "phone": 6, "name": 4, "odd": 1}


def induced(out=None, preset=PIPELINE, **data):
    return induce(corpus(**COUNTS), out, words=["cell"], preset=preset, runtime=ONE_JOB, **data)


def cut(word, parts):
    """The usages' ids, grouped as the saved tree groups them when it is cut into this many parts."""
    holder = list(range(1 + max(usage.leaf for usage in word.usages)))
    for branch in word.branches[: len(holder) - parts]:
        holder = [holder[branch.first] if each == holder[branch.second] else each for each in holder]
    return groups([holder[usage.leaf] for usage in word.usages])


@pytest.mark.parametrize("sample", [2000, 30])
def test_subsenses_divide_a_sense_and_cover_assigned_usages(sample):
    result = induced(sample=sample)
    assert by_frame(result, "subsense") == dict.fromkeys(COUNTS, {""}) | {"tissue": {"1a"}, "blood": {"1b"}}
    assert [each.size for each in result["cell"].senses[0].subsenses] == [30, 20]


class Overshooting(TwoLevels):
    def finer_cut(self, tree, evidence):
        return len(tree) + 1


def test_a_finer_cut_outside_the_tree_is_the_plugins_fault():
    with pytest.raises(SenseweaveError, match="finer_cut"):
        induced(preset=PIPELINE | {"stop": Overshooting()})


@pytest.mark.parametrize(
    "preset",
    [
        "classic",
        "thesis",
        {
            "views": ["local"],
            "stop": {"use": "cluster-count", "clusters": 9},
            "refine": [{"use": "absorb-small", "keep": 3}, "reassign"],
        },
    ],
)
@pytest.mark.parametrize("sample", [2000, 12])
def test_a_cut_at_the_senses_own_number_gives_the_senses(preset, sample):
    for word in induce(ENGLISH, words=["bank", "run"], preset=preset, sample=sample, runtime=ONE_JOB).saved.words:
        assert word.branches and cut(word, len(word.senses)) == groups([usage.sense for usage in word.usages])


def test_groups_that_are_no_senses_stay_out_of_the_tree():
    word = induced()["cell"]
    assert cut(word, 5) == groups([usage.sense for usage in word.usages])
    assert cut(word, 4) == groups([max(usage.sense, 2) for usage in word.usages])
    assert len(word.branches) == max(usage.leaf for usage in word.usages) + 1 - 4


def test_a_tree_within_groups_by_hand():
    tree = Tree(4, [Merge(0, 1, 0.9), Merge(2, 3, 0.8), Merge(0, 2, 0.1)])
    assert list(tree.within(np.array([0, 1, 1, -1])).merges) == [Merge(1, 2, 0.1)]


def test_a_name_has_near_synonyms_and_a_pattern():
    assert induced()["cell"].senses[1].name == "dungeon, cage (lock a cell)"
    names = " ".join(
        sense.name for sense in induce(JAPANESE, words=["積む"], preset="classic", runtime=ONE_JOB)["積む"].senses
    )
    assert "を積む" in names


def test_the_nearest_gloss_is_shown_and_a_phrase_is_looked_up():
    glosses = [("cell", "a room in a prison"), ("cell", "a unit of tissue"), ("cell phone", "a portable telephone")]
    dictionary = write_rows("dictionary.csv", [{"word": word, "gloss": gloss} for word, gloss in glosses])
    senses = induced(dictionary=dictionary)["cell"].senses
    assert [sense.gloss and sense.gloss.gloss for sense in senses] == [glosses[n][1] for n in (1, 0, 2)] + [None, None]


def test_glosses_that_the_linker_cannot_read_are_left_out(caplog):
    dictionary = write("dictionary.csv", "word,gloss\n積む,to put the goods on a ship or a truck\n")
    result = induce(JAPANESE, words=["積む"], preset="classic", dictionary=dictionary, runtime=ONE_JOB)
    assert {sense.gloss for sense in result["積む"].senses} == {None} and "get no gloss" in caplog.text


@pytest.mark.parametrize(
    ("word", "text", "language", "expected"),
    [
        ("run", "The paper ran a story.", "en", {("subject", "paper"), ("object", "story")}),
        ("bank", "Thieves robbed the central bank of the town.", "en", {("object of", "rob"), ("modifier", "central"), ("~ of …", "town")}),
        ("積む", "トラックに荷物を積んだ。", "ja", {("… に ~", "トラック"), ("… を ~", "荷物")}),
        ("手", "子供の手を洗う。", "ja", {("… の ~", "子供"), ("~ を …", "洗う")}),
        ("手", "切符を手に入れた。", "ja", {("~ に …", "入れる")}),
    ],
)  # fmt: skip
def test_relations_without_a_parser(word, text, language, expected):
    assert relations(load_texts(word, [text], language=language)) == expected


def relations(dataset):
    (usage,) = dataset.words[0].usages
    found = related_words(usage, dataset.background.recipe.analyzer)
    return {(relation, usage.analyzed.forms[token].base) for relation, token in found}


def test_relations_follow_a_corpus_s_dependencies():
    tokens = [
        ("Banks", "NOUN", 4, "obj"),
        ("like", "ADP", 3, "case"),
        ("fortresses", "NOUN", 1, "nmod"),
        ("rob", "VERB", 0, "root"),
    ]
    rows = [
        f"{n}\t{word}\t{word.lower().removesuffix('s')}\t{pos}\t_\t_\t{head}\t{name}\t_\t_"
        for n, (word, pos, head, name) in enumerate(tokens, 1)
    ]
    dataset = load(write("parsed.conllu", "\n".join(rows) + "\n\n"), words=["bank"], language="en")
    assert relations(dataset) == {("object of", "rob"), ("~ like …", "fortresse")}


def test_a_collocate_s_count_and_log_dice_by_hand():
    word = induced()["cell"]
    (stain,) = [each for each in word.senses[0].sketch if (each.relation, each.word) == ("object of", "stain")]
    # 30 of the sense's 50 lines have it, and it occurs nowhere else.
    assert (stain.count, stain.log_dice) == (30, round(14 + math.log2(2 * 30 / (50 + 30)), 2))
    assert sum(("object of", "stain") in usage.collocations for usage in word.usages) == 30


def test_a_good_example_is_a_whole_sentence_of_moderate_length():
    good = "The farmer took his money to the bank in the morning."
    worse = [
        "and the farmer took his money to the bank in the",
        "But the farmer took his money to the bank in the morning.",
        "The bank shut.",
        "The farmer took his money to the bank in the morning" + ", and the farmer took his money" * 4 + ".",
        "The farmer (see Fig. 3; p < 0.05) took his money to the bank.",
    ]
    dataset = load_texts("bank", [good, *worse])
    scores = {usage.text: readability(usage, frequencies(dataset.background)) for usage in dataset.words[0].usages}
    assert all(scores[text] < 0.75 * scores[good] for text in worse)


def test_attributes_that_name_each_document_are_left_out_and_dates_become_years():
    records = [
        Record(
            "w",
            "",
            document=str(n),
            extra={"url": str(n), "genre": "ab"[n % 2], "date": f"{2000 + n % 2}-01-{n}", "lang": "en"},
        )
        for n in range(1, 29)
    ]
    assert {name: set(values) for name, values in document_attributes(records).items()} == {
        "genre": {"a", "b"},
        "year": {"2000", "2001"},
    }


def test_spread_counts_all_usages_not_only_the_sample():
    senses = induced(sample=30)["cell"].senses
    assert [sense.spread for sense in senses[:2]] == [{"genre": {"lab": 50}}, {"genre": {"news": 5}}]


def test_where_restricts_a_run_to_a_subcorpus(cli):
    path = corpus(tissue=10, prison=4)
    cli("induce", path, "--word", "cell", "--where", "genre=News", "--preset", "classic", "--jobs", 1, "--out", "out")
    assert {usage.text.split()[-2] for usage in edited_result("out").words[0].usages} == {"prison"}
    assert "Did you mean 'news'" in cli(
        "induce", path, "--word", "cell", "--where", "genre=new", "--preset", "classic", "--out", "no", fails=True
    )
    assert not Path("no").exists()


def test_edits_carry_subsenses_collocates_and_spread_along():
    result = induced("out")
    moved = next(usage for usage in result["cell"].usages if "blood" in usage.text)
    changes = {"moves": {moved.id: 5}, "merges": {1: 2}, "names": {5: "drawing"}}
    write(
        "out/edits.json",
        json.dumps({"format": "senseweave-edits", "version": 1, "result": result.saved.id, "words": {"cell": changes}}),
    )
    merged, *_, named = edited_result("out").words[0].senses
    assert (merged.size, [each.size for each in merged.subsenses], merged.spread) == (
        54,
        [30, 19],
        {"genre": {"lab": 49, "news": 5}},
    )
    assert {each.word: each.count for each in merged.sketch if each.relation == "object of"} == {
        "stain": 30,
        "count": 19,
        "lock": 5,
    }
    assert (named.kind, named.size, named.spread) == ("sense", 2, {"genre": {"lab": 1, "news": 1}})
