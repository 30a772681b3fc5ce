import json

import pytest
from helpers import load, load_texts, read_rows, write, write_rows
from planted import PIPELINE, Topics, TwoLevels, by_frame, corpus, lines

from senseweave import Runtime, induce, register, run, tag
from senseweave.senses.marks import marks
from senseweave.senses.phrases import combinations

ONE_JOB = Runtime(jobs=1, cache="cache")
COUNTS = {"tissue": 30, "blood": 20, "living": 8, "prison": 5, "phone": 6, "name": 4, "odd": 1}


@pytest.fixture
def result():
    return induce(corpus(**COUNTS), "out", words=["cell"], preset=PIPELINE, runtime=ONE_JOB)


def test_names_and_phrases_are_set_apart_but_a_mere_collocation_is_not(result):
    assert [(group.kind, group.size) for group in result["cell"].senses] == [
        ("sense", 58), ("sense", 5), ("phrase", 6), ("name", 4), ("unclear", 1),
    ]  # fmt: skip
    assert by_frame(result, "phrase") == dict.fromkeys(COUNTS, {""}) | {
        "phone": {"cell phone"},
        "name": {"Blue Cell Records"},
    }
    assert by_frame(result, "kind")["living"] == {"sense"}
    rows = read_rows("out/assignments.tsv")
    assert len(rows) == sum(COUNTS.values()) and list(rows[0])[2:7] == ["cluster", "how", "subsense", "kind", "phrase"]
    assert "phrases: cell phone (6)\n  names: Blue Cell Records (4)\n  unclear: 1" in repr(result)


def test_run_sets_the_same_usages_apart(result):
    experiment = run({"data": {"path": "corpus.jsonl", "words": ["cell"]}, "pipeline": PIPELINE}, runtime=ONE_JOB)
    clusters = {row["id"]: row["cluster"] for row in experiment.assignments() if row["system"] == "pipeline"}
    assert clusters == {row["id"]: row["cluster"] for row in result.assignments()}


def test_a_table_is_marked_but_not_regrouped():
    texts = [*lines("tissue", 9), *lines("odd", 1), *lines("prison", 1), "They sell tissue at Blue Cell Records."]
    table = write_rows("usages.csv", [{"word": "cell", "text": text} for text in texts])
    rows = list(induce(table, preset=PIPELINE, runtime=ONE_JOB).assignments())
    assert [row["kind"] for row in rows] == ["sense"] * 9 + ["unclear", "unclear", "name"]
    assert rows[-1]["cluster"] == rows[0]["cluster"] and rows[9]["cluster"] != rows[10]["cluster"]


def test_another_part_of_speech_is_a_group_of_its_own():
    texts = [f"The {who} went to the bank." for who in ("farmer", "judge", "nurse", "cook")]
    texts += ["We bank the money.", "They will bank it."]
    result = induce(write("corpus.txt", "\n".join(texts)), words=["bank"], preset=PIPELINE, runtime=ONE_JOB)
    assert [row["kind"] for row in result.assignments()] == ["sense"] * 4 + ["other-pos"] * 2
    assert [(group.name, group.pos) for group in result["bank"].senses][-1] == ("as verb", "VERB")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Aid came from the World Bank today.", "World Bank"),
        ("She left the Bank of England in May.", "Bank of England"),
        ("Bank of England staff agreed.", "Bank of England"),
        ("Banks in London closed early.", None),
        ("Bank robbers fled.", None),
        ('He said, "Banks lend money."', None),
        ("How To Rob Your Local Bank", None),
    ],
)
def test_what_counts_as_a_name(text, name):
    (word,) = load_texts("bank", [text, "The bank closed.", "We met at the Bank of England once."]).words
    found = marks(dict(enumerate(word.usages)), has_fixed_pos=True)
    assert {word.records[position].text: mark.form for position, mark in found.items()}.get(text) == name


def test_a_name_may_open_a_sentence_in_a_document_that_has_it_elsewhere():
    texts = ["They met Stephen Crane there. Crane wrote a novel.", "Crane eggs are large. A crane lays two."]
    (word,) = load(write_rows("corpus.csv", [{"text": text} for text in texts]), words=["crane"]).words
    found = marks(dict(enumerate(word.usages)), has_fixed_pos=True)
    assert sorted(word.records[position].text for position in found) == [
        "Crane wrote a novel.",
        "They met Stephen Crane there.",
    ]


def test_a_capital_is_no_sign_where_every_usage_has_one():
    (word,) = load_texts("bank", ["Sie geht zur Bank.", "Er sitzt auf der Bank im Park."], language="de").words
    assert marks(dict(enumerate(word.usages)), has_fixed_pos=False) == {}


@pytest.mark.parametrize(
    ("word", "text", "language", "key"),
    [
        ("run", "We ran into an old friend.", "en", "run into"),
        ("kitchen", "They opened two soup kitchens.", "en", "soup kitchen"),
        ("kitchen", "It is a kitchen-sink drama.", "en", "kitchen sink"),
        ("手", "やっと切符を手に入れた。", "ja", "手 に 入れる"),
    ],
)
def test_the_shapes_of_phrases(word, text, language, key):
    assert key in dict(combinations(load_texts(word, [text], language=language).words[0].usages[0]))


def test_tag_knows_names_and_phrases_by_their_form_and_follows_a_merge(result, fresh_registry):
    register(Topics)
    register(TwoLevels)
    texts = ["My cell phone fell in the tissue.", "A tissue sample from Blue Cell Records.", "A cell of tissue grew."]

    def tagged():
        return [row["cluster"] for row in tag("out", write("new.txt", "\n".join(texts)), runtime=ONE_JOB).assignments()]

    assert tagged() == [3, 4, 1]
    edits = {
        "format": "senseweave-edits",
        "version": 1,
        "result": result.saved.id,
        "words": {"cell": {"merges": {3: 2}}},
    }
    write("out/edits.json", json.dumps(edits))
    assert tagged() == [2, 4, 1]
