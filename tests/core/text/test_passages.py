"""How text is divided into files does not decide whether a method works."""

import itertools

import pytest
from helpers import ROOT, groups, listed, load, write, write_rows

from senseweave import Runtime, induce

CASES = ROOT / "tests" / "cases" / "finding"
LINES = (CASES / "crane.txt").read_text("utf-8").splitlines()
MIXED = list(itertools.chain.from_iterable(zip(LINES[:10], LINES[10:], strict=True)))


@pytest.mark.parametrize("files", [[LINES], [MIXED], [MIXED[:10], MIXED[10:]], [[line] for line in LINES]])
def test_the_machine_and_the_bird_are_found_however_the_lines_are_filed(files):
    for number, lines in enumerate(files):
        write(f"corpus/{number}.txt", "\n".join(lines))
    rows = list(induce("corpus", words=["crane"], preset="classic", runtime=Runtime(jobs=1)).assignments())
    found = groups([row["cluster"] for row in rows], [row["text"] for row in rows])
    assert found == {frozenset(LINES[:10]), frozenset(LINES[10:])}


def test_one_file_is_counted_as_its_sentences_would_be():
    whole, parted = (load(CASES / name, words=["crane"]).background.counts() for name in ("crane.txt", "crane.jsonl"))
    assert (whole.words, whole.idf.tolist()) == (parted.words, parted.idf.tolist())


def test_running_text_keeps_its_context_and_a_list_of_sentences_does_not():
    story = [line for line in LINES for line in (line, "Again: " + line)]
    (_, running), *_ = listed(load(write("story.txt", "\n".join(story)), words=["crane"]))
    (_, alone), *_ = listed(load(write("list.txt", "\n".join(MIXED)), words=["crane"]))
    assert (len(running.context(20)), alone.text) == (21, LINES[0])
    assert running.document == alone.document


def test_real_documents_are_counted_whole():
    rows = [{"text": "\n".join([f"Report {number}.", *LINES])} for number in range(12)]
    dataset = load(write_rows("corpus.csv", rows), words=["crane"])
    assert dataset.background.counts().matrix.shape[0] == 12
    assert {usage.document["crane"] for usage in dataset.words[0].usages} == {
        dataset.background.counts().frequency["crane"] / 12
    }
