import csv
import gzip
import io
import json
import shutil
from pathlib import Path

import pytest
from helpers import JAPANESE, ROOT, write
from lxml import etree
from planted import PIPELINE, corpus

from senseweave import Runtime, export, induce, load_result, tag
from senseweave.toolkit import InputError

ONE_JOB = Runtime(jobs=1, cache="cache")
STORED = ROOT / "tests/stored"


@pytest.fixture
def folder():
    path = corpus(tissue=30, blood=20, prison=5, phone=6, name=4, odd=1)
    induce(path, "out", words=["cell"], preset=PIPELINE, sample=40, runtime=ONE_JOB)
    return "out"


def test_csv_carries_the_whole_entry(folder):
    rows = list(csv.DictReader(io.StringIO(export(folder))))
    assert [(row["kind"], row["usages"]) for row in rows] == [
        ("sense", "50"), ("sense", "5"), ("phrase", "6"), ("name", "4"), ("unclear", "1"),
    ]  # fmt: skip
    first = rows[0]
    assert first["marked_1"] == first["example_1"].replace("cell", "[[cell]]") != first["example_1"]
    assert "1a. " in first["subsenses"] and "(20): The" in first["subsenses"] and first["pos"] == "NOUN"
    assert "object of: stain (" in first["sketch"] and "logDice" in first["sketch"]
    assert first["spread"] == "genre: lab (50)" and "A sample of 40 of 66" in first["sample"]


def test_tei_carries_the_whole_entry(folder):
    entry = etree.fromstring(export(folder, "tei").encode()).find(".//{*}entry")
    sense = entry.find("{*}sense")
    assert [each.get("n") for each in entry.iterfind("{*}sense")] == ["1", "2"]
    assert [each.get("n") for each in sense.iterfind("{*}sense")] == ["1a", "1b"]
    assert [each.findtext("{*}form/{*}orth") for each in entry.iterfind("{*}entry")] == [
        "cell phone",
        "Blue Cell Records",
    ]
    assert sense.findtext("{*}gramGrp/{*}gram[@type='pos']") == "NOUN"
    assert "stain" in [gram.text for gram in sense.iterfind("{*}gramGrp/{*}gram[@type='collocate']")]
    assert "A sample of 40" in entry.findtext("{*}note[@type='sample']")
    texts = {usage.text for usage in load_result(folder)["cell"].usages}
    assert all(
        "".join(quote.itertext()) in texts and quote[0].text.lower() == "cell" for quote in entry.iter("{*}quote")
    )


def test_a_sentence_that_is_only_the_keyword_gets_no_indentation():
    induce(write("usages.csv", "word,text\nbank,bank\n"), "out", preset="classic", language="en", runtime=ONE_JOB)
    assert "".join(etree.fromstring(export("out", "tei").encode()).find(".//{*}quote").itertext()) == "bank"


def test_counts_under_max_usages_are_said_to_be_from_a_sample():
    induce(corpus(tissue=30), "out", words=["cell"], preset=PIPELINE, max_usages=10, runtime=ONE_JOB)
    assert "All counts are from a sample of 10" in export("out") and "10 usages in a sample" in export("out", "tei")


def test_japanese_csv_files_have_the_mark_that_excel_needs():
    induce(JAPANESE, "out", words=["積む"], preset="classic", runtime=ONE_JOB)
    text = export("out", out="senses.csv")
    assert text.startswith("word,")
    assert Path("senses.csv").read_bytes() == Path("out/senses.csv").read_bytes() == text.encode("utf-8-sig")


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_result_opens_tags_and_exports_with_its_edits(version):
    folder = STORED / f"version-{version}"
    result = load_result(folder)
    assert [sense.size for sense in result["bank"].proper_senses] == [20, 20] and result["bank"].branches
    assert len(list(result.assignments())) == result["bank"].occurrences
    new = write("new.txt", "We saw the cat dog horse on the muddy bank of the river.")
    assert [row["name"] for row in tag(folder, new, runtime=ONE_JOB).assignments()] == ["riverside"]
    row = next(row for row in csv.DictReader(io.StringIO(export(folder))) if row["name"] == "riverside")
    assert "river" in row["example_3"] and "muddy" in row["collocates"] and row["sample"] == ""
    tei = etree.fromstring(export(folder, "tei").encode())
    assert "muddy" in [gram.text for gram in tei.iterfind(".//{*}gram[@type='collocate']")]
    result.save("again")
    assert load_result("again").saved == result.saved


def changed_version_1(change):
    file = Path(shutil.copytree(STORED / "version-1", "old"), "result.json.gz")
    content = json.loads(gzip.decompress(file.read_bytes()))
    change(content["words"][0])
    file.write_bytes(gzip.compress(json.dumps(content).encode()))
    return "old"


def test_an_old_tree_that_does_not_give_the_senses_is_withheld():
    folder = changed_version_1(lambda word: word["usages"][0].update(sense=3 - word["usages"][0]["sense"]))
    assert load_result(folder)["bank"].branches == []


def test_a_damaged_old_result_is_refused():
    with pytest.raises(InputError, match="damaged"):
        load_result(changed_version_1(lambda word: word.pop("usages")))
