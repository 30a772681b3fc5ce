"""Inputs that mix languages. The text is model-written."""

import pytest
from helpers import ENGLISH, JAPANESE, ROOT, listed, load, targets, write

from senseweave import Runtime, induce, run, tag
from senseweave.base.errors import InputError

CASES = ROOT / "tests" / "cases" / "finding"
ENGLISH_LINES = (CASES / "mixed.txt").read_text("utf-8").splitlines()[:18]
GERMAN_LINES = [
    "Die Bank hat die Zinsen für alle Kunden wieder erhöht.",
    "Wir saßen den ganzen Nachmittag auf einer Bank im Park.",
    "Mehrere Banken mussten im letzten Jahr geschlossen werden.",
    "Der Garten des Schlosses ist im Sommer für Besucher geöffnet.",
    "Sie brachte das Geld noch am selben Abend zur Bank.",
    "Vor dem Haus steht seit vielen Jahren eine grüne Bank.",
]


@pytest.mark.parametrize(("word", "language", "count"), [("積む", "ja", 15), ("bank", "en", 18)])
def test_a_word_is_studied_in_its_own_language(word, language, count):
    dataset = load(CASES / "mixed.txt", words=[word])
    assert (dataset.language, len(dataset.words[0].usages)) == (language, count)


def test_words_of_two_languages_in_one_corpus_can_be_induced_and_tagged():
    runtime = Runtime(jobs=1)
    induce(CASES / "mixed.txt", "out", words=["bank", "積む"], preset="classic", runtime=runtime)
    new = write("new.txt", "The banks raised the interest rate on loans.\nトラックに重い荷物を積んだ。\n")
    assert [row["target"] for row in tag("out", new, runtime=runtime).assignments()] == ["banks", "積ん"]


def test_each_table_is_analyzed_in_its_own_language():
    together = listed(load([ENGLISH, JAPANESE]))
    apart = listed(load(ENGLISH)) + listed(load(JAPANESE))
    assert [(u.key, u.language, u.sentence) for _, u in together] == [(u.key, u.language, u.sentence) for _, u in apart]


def test_a_spec_with_two_paths_runs_again_as_resolved():
    spec = {"data": {"path": [ENGLISH, JAPANESE]}, "pipeline": {"views": ["local"]}, "compare": {"metrics": ["ari"]}}
    first = run(spec, "out", runtime=Runtime(jobs=1))
    assert first.dataset.language == "mul"
    assert run("out/spec.resolved.yaml", runtime=Runtime(jobs=1)).scores["pipeline"] == first.scores["pipeline"]


@pytest.mark.parametrize("files", [[ENGLISH_LINES, GERMAN_LINES], [ENGLISH_LINES + GERMAN_LINES]])
def test_two_languages_in_one_script(files, caplog):
    for number, lines in enumerate(files):
        write(f"corpus/{number}.txt", "\n".join(lines))
    assert targets(load("corpus", words=["Schloss"])) == ["Schlosses"]
    assert "in 'de' is searched, and not that in 'en'" in caplog.text
    with pytest.raises(InputError, match="--lang en or --lang de"):
        load("corpus", words=["bank"])
    assert [len(targets(load("corpus", words=["bank"], language=code))) for code in ("en", "de")] == [18, 5]


def test_a_latin_name_in_japanese_text_is_japanese():
    corpus = write(
        "corpus.txt",
        "新しいiPhoneを買った。\nApple iPhone Pro Maxを見た。\nThis line is in English.\n" * 2
        + "店に客が多く来て、列が長く続いた。\n" * 9,
    )
    dataset = load(corpus, words=["iPhone"])
    assert (dataset.language, len(dataset.words[0].usages)) == ("ja", 4)
