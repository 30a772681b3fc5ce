"""Finding words with the quick analyzers alone, and with a parser's second look. The cases are model-written."""

import logging
from dataclasses import replace

import pytest
from helpers import ROOT, listed, load, load_texts, targets, write

from senseweave import Analyzer, Form, Runtime, verbs
from senseweave.base.errors import PluginError, SpecError
from senseweave.text import analyzer as analyzers
from senseweave.text.analyzer import Parser, analyzer_for
from senseweave_plugins.analyzers import spacy_parser

CASES = ROOT / "tests" / "cases" / "finding"
COUNTS = [
    ("phrasal.txt", "en", {"give up": 7, "give something up": 7, "pull someone's leg": 3, "kick the bucket": 1}),
    ("saw.txt", "en", {"see": 2, "found.v": 2, "saw.n": 2, "saw.v": 2, "find": 2}),
    ("x-ray.txt", "en", {"x-ray": 4, "x‑ray": 4, "x-ray.v": 1}),
    ("de.txt", "de", {"anfangen": 7, "Schloss": 7, "Schloß": 7, "fangen": 1, "schließen": 2}),
    ("essen.txt", "de", {"Essen": 2, "essen": 3, "schulen": 2, "Schule": 2, "essen.n": 2}),
    ("stattfinden.conllu", "de", {"stattfinden": 2}),
    ("levantar.txt", "es", {"levantar": 5}),
    ("isik.txt", "tr", {"ışık": 3, "Işık": 3}),
    ("norwegian.txt", "no", {"bank": 4}),
]


def quick(language):
    return analyzer_for(language).model_copy(update={"pipeline": "none"})


def needs_pipeline(language):
    if analyzer_for(language).parser(language) is None:
        pytest.skip(f"needs spaCy and a pipeline for '{language}'")


def counts(path, words, **data):
    return {word.name: len(word.usages) for word in load(path, words=list(words), **data).words}


def found(text, word, language):
    return targets(load(write("corpus.txt", text), words=[word], language=language, analyzer=quick(language)))


@pytest.mark.parametrize(("file", "language", "expected"), COUNTS)
def test_each_case_without_a_parser(file, language, expected):
    assert counts(CASES / file, expected, language=language, analyzer=quick(language)) == expected


@pytest.mark.parametrize(("file", "language", "expected"), [case for case in COUNTS if case[1] in ("en", "de", "es")])
def test_each_case_with_spacy(file, language, expected):
    needs_pipeline(language)
    assert counts(CASES / file, expected, language=language) == expected


def test_norwegian_is_recognized_under_a_code_that_reaches_its_lemmas():
    assert counts(CASES / "norwegian.txt", ["bank"]) == {"bank": 4}


@pytest.mark.parametrize(
    ("word", "language", "text", "expected"),
    [
        ("turn down", "en", "She turned the offer down. He turned his car down the lane.", ["turned"]),
        ("look up", "en", "I looked the long word up in a book. Look at the bird up there.", ["looked"]),
        ("rely on", "en", "We relied heavily on her. They rely, I think, on luck.", ["relied"]),
        ("take into account", "en", "We took the cost into account.", ["took"]),
        ("lose one's temper", "en", "He lost his temper. She lost the temper.", ["lost his temper"]),
        ("pride oneself", "en", "They pride themselves on it.", ["pride themselves"]),
        ("rolling stone", "en", "A rolling stone gathers no moss.", ["rolling stone"]),
        ("ice cream", "en", "An ice-cream van sells ice creams.", ["ice-cream", "ice creams"]),
        ("e-mail", "en", "Send an e\u2010mail. I read the emails.", ["e\u2010mail", "emails"]),
        ("email", "en", "Send an e-mail.", ["e-mail"]),
        ("take-off", "en", "The take-off was late. We take off soon.", ["take-off"]),
        ("find", "en", "We ﬁnd it.", ["ﬁnd"]),
        ("bank", "en", "The bank is at https://example.org/bank or bank@example.org now.", ["bank"]),
        ("aufhören", "de", "Er hört mit dem Rauchen auf. Sie hört auf ihre Mutter.", ["hört"]),
        ("einladen", "de", "Wir laden am 3. Mai Anna, Paul und Eva ein.", ["laden"]),
        ("gehen", "de", "Ich gehe ab und zu. Das Licht geht aus.", ["gehe"]),
        ("aufstehen", "de", "Sie stand früh auf und ging. Er steht auf dem Tisch.", ["stand"]),
        ("anrufen", "de", "Er rief die Frau, die hier wohnt, gestern an.", ["rief"]),
        ("Weg", "de", "Auf allen Wegen liegt Schnee. Wegen des Regens ist er weg.", ["Wegen"]),
        ("θάλασσα", "el", "Η ΘΑΛΑΣΣΑ. Της θάλασσας.", ["ΘΑΛΑΣΣΑ", "θάλασσας"]),
        ("bank", "de", "Die Banken sind zu.", ["Banken"]),
        ("Frage", "de", "Fragen bleiben offen. Fragen Sie uns! Ich frage nie.", ["Fragen"]),
        ("opbellen", "nl", "Ik bel je morgen op. Hij belt nooit. Zij heeft opgebeld.", ["bel", "opgebeld"]),
        ("dar", "es", "Dámelo ahora. Quiero dárselo.", ["Dámelo", "dárselo"]),
        ("dire", "it", "Voglio dirglielo.", ["dirglielo"]),
        ("ilaç", "tr", "İlaç aldı. İLAÇ YOK.", ["İlaç", "İLAÇ"]),
        ("ёлка", "ru", "У елки и под ёлкой.", ["елки", "ёлкой"]),
        ("banka", "hr", "Idem do banke.", ["banke"]),
        ("甘い", "ja", "彼女は甘え上手だ。この菓子は甘かった。", ["甘かっ"]),
    ],
)
def test_other_words_of_the_same_kinds(word, language, text, expected):
    assert found(text, word, language) == expected


@pytest.mark.parametrize(("given", "code"), [("deu", "de"), ("nob", "nb"), ("Turkish", "tr"), ("pt-BR", "pt")])
def test_other_names_of_a_language(given, code):
    assert load_texts("a", ["a b"], language=given).language == code


def test_a_row_without_offsets_is_located_by_the_same_rules():
    assert targets(load_texts("anfangen", ["Er fängt Fische, und wir fangen später an."], language="de")) == ["fangen"]


def test_verbs_and_induce_find_the_same_occurrences():
    corpus = write("corpus.txt", "紙を切る。木を切った。気持ちを切り替える。写真を切り取った。")
    result = verbs(corpus, "切る", method="fillers", runtime=Runtime(jobs=1))
    assert sorted(row["noun"] for row in result.nouns()) == ["木", "紙"]
    assert targets(load(corpus, words=["切る"])) == ["切る", "切っ"]


def test_korean():
    pytest.importorskip("kiwipiepy", reason="needs the ko extra")
    assert counts(CASES / "ko.txt", ["배", "먹다", "아프다"]) == {"배": 8, "먹다": 6, "아프다": 1}
    assert found("나는 어제 공부했다. 공부가 어렵다.", "공부하다", "ko") == ["공부했"]


def test_chinese_has_words_and_names_the_longer_ones(caplog):
    pytest.importorskip("rjieba", reason="needs the zh extra")
    with caplog.at_level(logging.INFO, "senseweave"):
        (_, usage), _ = listed(load(CASES / "zh.txt", words=["意思"]))
    assert [token.surface for token in usage.sentence] == ["这个", "词", "的", "是", "什么", "？"]
    assert "不好意思 (1)" in caplog.text


def test_what_to_install_is_said_once(caplog, monkeypatch):
    monkeypatch.setattr(spacy_parser, "_installed", dict)
    monkeypatch.setattr("senseweave_plugins.analyzers.korean.find_spec", lambda name: None)
    analyzers._say_once.cache_clear()
    with caplog.at_level(logging.INFO, "senseweave"):
        for _ in range(2):
            load(CASES / "saw.txt", words=["see"])
            load(CASES / "ko.txt", words=["배"])
    assert caplog.text.count("spacy download en_core_web_md") == caplog.text.count("pip install '.[ko]'") == 1


def test_a_pipeline_that_is_not_there_is_an_error():
    with pytest.raises(SpecError, match="'en_core_wbe_md' is not installed"):
        load(CASES / "saw.txt", words=["see"], analyzer={"use": "en", "pipeline": "en_core_wbe_md"})


def test_spacy_may_analyze_everything():
    needs_pipeline("en")
    assert counts(CASES / "x-ray.txt", ["show.v"], analyzer="spacy") == {"show.v": 1}


def test_spacy_corrects_the_quick_tagger():
    needs_pipeline("en")
    corpus = write("corpus.txt", "Local farmers water their crops at night. The water is cold.")
    assert counts(corpus, ["water.n", "water.v"]) == {"water.n": 1, "water.v": 1}
    assert counts(corpus, ["water.n", "water.v"], analyzer=quick("en")) == {"water.n": 2}


shown = []


class Careful(Analyzer):
    """Takes every "saw" for the tool, until its parser finds "I" before it."""

    most: int = 10

    def tokens(self, sentence, language):
        start = 0
        for word in sentence.split():
            yield (start := sentence.index(word, start)), Form(word, word, word, "NOUN", "NOUN")
            start += len(word)

    def readings(self, form, language):
        return [form._replace(lemma="see", base="see")] if form.surface == "saw" else []

    def parser(self, language):
        return Parser("careful 1", self.most)

    def parse(self, sentences, language):
        for sentence in sentences:
            shown.append(sentence.text)
            is_verb = sentence.text.startswith("I saw")
            forms = [next(iter(self.readings(form, language)), form) if is_verb else form for form in sentence.forms]
            yield replace(sentence, forms=forms)


LINES = "I saw it\nthe saw broke\nwe see\nnothing here\nI saw it\nI saw them\n"


def test_a_parser_sees_only_doubtful_sentences_and_each_once():
    shown.clear()
    for _ in range(2):
        assert counts(write("corpus.txt", LINES), ["see", "saw"], analyzer=Careful()) == {"see": 4, "saw": 1}
    assert shown == ["I saw it", "I saw them", "the saw broke"]


def test_a_limit_on_parsing_is_reported(caplog):
    shown.clear()
    load(write("corpus.txt", LINES), words=["see"], analyzer=Careful(most=1))
    assert len(shown) == 1 and "see (3)" in caplog.text


class Careless(Careful):
    def parse(self, sentences, language):
        return sentences[1:]


def test_a_parser_that_loses_sentences_is_blamed():
    with pytest.raises(PluginError, match="must return each sentence"):
        load(write("corpus.txt", LINES), words=["see"], analyzer=Careless())


def test_a_chinese_word_of_one_character_is_not_glued_to_its_neighbour():
    pytest.importorskip("rjieba", reason="needs the zh extra")
    assert found("我花了很多钱。", "花", "zh") == ["花"]
