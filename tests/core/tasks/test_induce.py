import gzip
import json
import random
import shutil
from pathlib import Path

import pytest
from helpers import ENGLISH, groups, read_rows, write, write_rows
from lxml import etree

from senseweave import Runtime, export, induce, load_result, run, tag
from senseweave.toolkit import InputError

TWO_SENSES = {
    "views": ["local"],
    "clusterer": {"use": "agglomerative", "linkage": "average"},
    "stop": {"use": "cluster-count", "clusters": 2},
}


def sentences(count, seed=0):
    """Half about a river and half about money, each with its own mix of words."""
    draw = random.Random(seed).sample
    frames = "We saw the {} {} {} on the muddy bank of the river.", "A {} {} {} says its central bank lends money."
    fillers = [
        "cat",
        "dog",
        "horse",
        "farmer",
        "child",
        "teacher",
        "sailor",
        "doctor",
        "painter",
        "singer",
        "driver",
        "baker",
        "hunter",
        "judge",
        "nurse",
        "pilot",
    ]
    return [frames[number % 2].format(*draw(fillers, 3)) for number in range(count)]


@pytest.fixture
def result():
    write("corpus/a.txt", " ".join(sentences(40)))
    return induce("corpus", "senses", words=["bank"], preset=TWO_SENSES)


def sense_of(result, collocate):
    return next(sense for sense in result["bank"].senses if collocate in sense.collocates)


def save_edits(result, **changes):
    return write(
        "senses/edits.json",
        json.dumps({"format": "senseweave-edits", "version": 1, "result": result.saved.id, "words": {"bank": changes}}),
    )


def test_each_sense_is_explained(result):
    river, texts = sense_of(result, "river"), {usage.id: usage.text for usage in result["bank"].usages}
    assert (river.size, river.share, river.stability) == (20, 0.5, 1) and "money" not in river.collocates
    assert river.cohesion["local"] > 1 and river.merges_won == {"local": 19}
    assert all("river" in texts[usage] for usage in river.typical + river.borderline)
    rows = read_rows("senses/assignments.tsv")
    assert list(rows[0])[:3] == ["id", "word", "cluster"] and {row["source"] for row in rows} == {"corpus/a.txt"}
    assert load_result("senses").saved == result.saved and load_result("senses").to_frame().cluster.equals(
        result.to_frame().cluster
    )
    assert (
        len(result.plot_map("bank").axes[0].collections) == 2
        and len(result.plot_dendrogram("bank").axes[0].lines) == 39
    )


def test_the_thesis_preset_gives_the_clusters_of_the_experiment(cli):
    cli("induce", ENGLISH, "--preset", "thesis", "--out", "out")
    expected = [
        row["cluster"]
        for row in run({"data": ENGLISH, "pipeline": "thesis"}).assignments()
        if row["system"] == "pipeline"
    ]
    assert [int(row["cluster"]) for row in read_rows("out/assignments.tsv")] == expected


def test_boilerplate_does_not_become_a_sense():
    texts = sentences(20) + [f"Copyright {year} by the bank, all rights reserved." for year in range(1950, 2010)]
    found = induce(write_rows("corpus.csv", [{"text": text} for text in texts]), words=["bank"], preset="classic")
    assert (found["bank"].occurrences, found["bank"].distinct, len(found["bank"].senses)) == (80, 21, 2)
    assert [row["how"] for row in found.assignments()].count("repeat") == 59


def test_a_sample_is_clustered_and_the_rest_assigned_in_any_order_with_any_workers():
    texts = list(dict.fromkeys(sentences(120)))
    results = [
        induce(
            write_rows(f"{jobs}.csv", [{"word": "bank", "text": text} for text in texts[::step]]),
            sample=20,
            preset=TWO_SENSES,
            runtime=Runtime(jobs=jobs),
        )
        for jobs, step in ((1, 1), (2, -1))
    ]
    rows = list(results[0].assignments())
    assert groups([row["cluster"] for row in rows]) == groups(["muddy" in text for text in texts])
    assert sum(row["how"] == "assigned" for row in rows) == len(texts) - 20 and "from a sample of 20" in repr(
        results[0]
    )
    assert results[0].saved.id == results[1].saved.id
    assert [row["cluster"] for row in results[1].assignments()][::-1] == [row["cluster"] for row in rows]


@pytest.mark.parametrize("corpus_is_gone", [False, True])
def test_tag_places_new_usages_and_says_when_none_fits(result, corpus_is_gone):
    if corpus_is_gone:
        shutil.rmtree("corpus")
    texts = [*sentences(2, seed=9), "Pilots bank steeply!"]
    rows = list(
        tag("senses", write_rows("new.csv", [{"word": "bank", "text": text} for text in texts]), "tags").assignments()
    )
    assert [row["cluster"] for row in rows] == [
        sense_of(result, "river").number,
        sense_of(result, "money").number,
        "none",
    ]
    assert min(rows[0]["confidence"], rows[1]["confidence"]) > rows[2]["confidence"]


def test_tag_and_export_honour_edits(result):
    river, money = sense_of(result, "river"), sense_of(result, "money")
    moved = next(usage for usage in result["bank"].usages if usage.id == river.typical[0])
    save_edits(
        result, merges={river.number: money.number}, moves={moved.id: 3}, names={money.number: "=A<&>", 3: "odd"}
    )
    tagged = tag("senses", write("new.txt", f"{moved.text} {sentences(1, seed=9)[0]}")).assignments()
    assert [(row["cluster"], row["name"]) for row in tagged] == [(3, "odd"), (money.number, "=A<&>")]
    export("senses", "csv", "senses.csv")
    assert [(row["name"], row["usages"]) for row in read_rows("senses.csv")] == [("'=A<&>", "39"), ("odd", "1")]
    tei = etree.fromstring(export("senses", "tei").encode())
    assert [gloss.text for gloss in tei.iter("{*}gloss")] == ["=A<&>", "odd"]
    assert "".join(tei.findall(".//{*}sense")[1].find("{*}cit/{*}quote").itertext()) == moved.text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"merges": {1: 2, 2: 1}}, "in a circle"),
        ({"moves": {"x": 1}}, "no usage or sense 'x'"),
        ({"nmes": {}}, "damaged at words.bank.nmes"),
    ],
)
def test_bad_edits(result, changes, message):
    save_edits(result, **changes)
    with pytest.raises(InputError, match=message):
        export("senses")


def test_a_later_format_is_refused(result):
    file = Path("senses/result.json.gz")
    file.write_bytes(
        gzip.compress(json.dumps(json.loads(gzip.decompress(file.read_bytes())) | {"version": 99}).encode())
    )
    with pytest.raises(InputError, match="format version 99"):
        load_result("senses")
