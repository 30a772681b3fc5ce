"""A search of raw text against the same search of the whole index."""

import gzip
import itertools
import json
import random
import re
import time
from collections import Counter
from pathlib import Path

import pytest
from helpers import ENGLISH, JAPANESE, ROOT, listed, read_rows, write
from hypothesis import given
from hypothesis import strategies as st

from senseweave import Analyzer, Form, OpenCorpus, Runtime, SenseweaveError, induce
from senseweave.components.registry import registry
from senseweave.data.collection import Collection
from senseweave.spec.spec import Spec
from senseweave.text import raw_corpus
from senseweave.text.analyzer import analyzer_for, missing_library
from senseweave.text.tokens import search_key
from senseweave_plugins.analyzers.english import English, _form
from senseweave_plugins.analyzers.english_tags import pattern_tagger

CASES = ROOT / "tests/cases/finding"
ENGLISH_LINES = [
    "She went home, and the geese had gone.", "He gave the whole idea up.", "They never give\nup so soon.",
    "I don’t think that it was the BANK’s fault.", "The Ｂａｎｋｓ of the ﬁeld were wet.", "Visit Bank™ and the river\u00adbank.",
    "See www.bank.com, or e-mail us.", "The leaves fell, and he leaves.", "A better plan won't do.", "Two X‑rays and an xray.",
]  # fmt: skip
JAPANESE_LINES = [
    "荷物をつんだ。", "経験を積(つ)んでいる。", "ｺﾝﾋﾟｭｰﾀを買った。", "Computerが壊れた。", "コンピューーターは速い。", "⼿を洗う。",
    "手を貸す運転手。", "箱にいれて、壁にかけた。", "株式市場が開いた。", "イチバへ行く。", "アメトーークを見た。",
]  # fmt: skip
WORDS = {
    "en": [
        "go",
        "goose",
        "give up",
        "bank",
        "leave.v",
        "field",
        "leaf",
        "good",
        "will",
        "x-ray",
        "email",
        "see",
        "not",
    ],
    "ja": ["積む", "コンピューター", "手", "入れる", "掛ける", "株式市場", "市場", "開く", "アメトーーク"],
}


@pytest.fixture(autouse=True)
def any_corpus_is_large(monkeypatch):
    monkeypatch.setattr(raw_corpus, "LEAST_BYTES", 1)
    monkeypatch.setattr(raw_corpus, "SAMPLE_BYTES", 20_000)
    monkeypatch.setattr(raw_corpus, "TOKENS_A_USAGE", 0)


def corpus_of(lines, gap=" ", size=12):
    draw = random.Random(0)
    documents = [{"id": n, "text": gap.join(draw.choices(lines, k=size)), "genre": "ab"[n % 2]} for n in range(120)]
    return write("corpus.jsonl", "\n".join(map(json.dumps, documents)))


def mixed(language, gap=" ", size=12):
    sample, own = (ENGLISH, ENGLISH_LINES) if language == "en" else (JAPANESE, JAPANESE_LINES)
    more = [(CASES / name).read_text("utf-8") for name in ("saw.txt", "phrasal.txt", "x-ray.txt") if language == "en"]
    return corpus_of([row["text"] for row in read_rows(sample)] + own + "\n".join(more).splitlines(), gap, size)


def collection(path, full_index, cache=None, **data):
    settings = Spec({}).data({"path": path, "full_index": full_index, **data})
    return Collection(settings, Runtime(cache or f"cache-{full_index}", jobs=1))


def seen(dataset, windows=(50,)):
    """All that a method or a reader gets of each usage."""
    return [
        (record, usage.key, usage.target, usage.sentence, [(usage.context(n), usage.passage(n)) for n in windows])
        for record, usage in listed(dataset)
    ]


def check_same(path, words, is_sifted=True, **data):
    raw, full = collection(path, False, **data), collection(path, True, **data)
    for word in words:
        assert seen(raw.dataset(words=[word])) == seen(full.dataset(words=[word])), word
    assert raw.lacks_index == is_sifted and not full.lacks_index


@pytest.mark.parametrize("language", WORDS)
def test_inflections_spellings_and_phrases_are_found_as_in_the_index(language):
    path = mixed(language)
    raw, full = (collection(path, each, language=language, words=WORDS[language]) for each in (False, True))
    assert seen(found := raw.dataset()) == seen(full.dataset()) and raw.lacks_index
    assert len(found.words) == len(WORDS[language])


def test_a_sample_of_a_subcorpus_is_the_same():
    check_same(mixed("en"), ["bank"], max_usages=20, where={"genre": ["a"]})


def test_a_list_of_unrelated_lines_is_cut_alike():
    path = mixed("en", gap="\n", size=60)
    check_same(path, ["goose", "give up"])
    assert all(len(usage.text) < 300 for usage in collection(path, False, words=["goose"]).dataset().words[0].usages)


def test_a_corpus_that_mixes_languages():
    german = (CASES / "essen.txt").read_text("utf-8").splitlines() + ["Die Bank am Fluss ist heute leider geschlossen."]
    lines = [row["text"] for row in read_rows(ENGLISH)] + german + JAPANESE_LINES
    path = corpus_of(lines, gap="\n", size=30)
    check_same(path, ["bank"], language="en")
    assert not any(
        "Fluss" in record.text for record, *_ in seen(collection(path, False, language="en", words=["bank"]).dataset())
    )
    check_same(path, ["積む"], language="ja")


def test_a_parser_sees_the_same_sentences(monkeypatch):
    from dataclasses import replace

    from senseweave.toolkit import Parser
    from senseweave_plugins.analyzers.spacy_parser import ParsedBySpacy

    def all_nouns(self, sentences, language):
        return [replace(each, forms=[_form(form.surface, "NN") for form in each.forms]) for each in sentences]

    path = mixed("en")
    before = len(collection(path, True, words=["saw"]).dataset().words[0].usages)
    monkeypatch.setattr(ParsedBySpacy, "parser", lambda self, language: Parser("all nouns", 3))
    monkeypatch.setattr(ParsedBySpacy, "parse", all_nouns)
    check_same(path, ["saw", "see"])
    assert len(collection(path, True, words=["saw"]).dataset().words[0].usages) > before


@pytest.mark.parametrize(
    ("language", "file", "words", "is_sifted"),
    [
        ("zh", "zh.txt", ["意思"], True),
        ("de", "de.txt", ["anfangen"], False),
        ("es", "levantar.txt", ["levantar"], False),
        ("ko", "ko.txt", ["먹다"], False),
    ],
)
def test_other_analyzers_sift_or_use_the_index(language, file, words, is_sifted):
    if missing_library(language):
        pytest.skip(missing_library(language))
    path = corpus_of((CASES / file).read_text("utf-8").splitlines(), size=3)
    check_same(path, words, is_sifted, language=language)


def test_only_analyzers_that_are_tested_here_have_a_sieve():
    assert {cls.name for cls in registry().classes(Analyzer) if cls.sieve is not Analyzer.sieve} == {"en", "ja", "zh"}


def test_a_subclass_with_other_lemmas_does_not_inherit_the_sieve():
    class Backwards(English):
        def tokens(self, sentence, language):
            return [(at, form._replace(lemma=form.lemma[::-1])) for at, form in super().tokens(sentence, language)]

    opened = collection(mixed("en"), False, analyzer=Backwards(pipeline="none"))
    assert opened.dataset(words=["knab"]).words[0].usages


def test_a_view_that_looks_far_gets_the_whole_document():
    path = corpus_of([row["text"] for row in read_rows(ENGLISH)] + ["The geese left."], size=40)
    raw, full = (collection(path, each, words=["goose"]).dataset() for each in (False, True))
    pairs = list(zip(raw.words[0].usages, full.words[0].usages, strict=True))
    assert 2 * sum(len(one.analyzed.forms) for one, _ in pairs) < sum(len(other.analyzed.forms) for _, other in pairs)
    assert seen(raw, (51, 400)) == seen(full, (51, 400))
    for one, other in pairs:
        farthest = max(other.context(400), key=lambda token: token.distance)
        assert one.document == other.document and one.token(farthest.offset) == farthest


@pytest.mark.parametrize("why", ["small", "few files", "frequent"])
def test_the_index_is_built_where_it_must_or_may_as_well_be(why, monkeypatch):
    path = (
        write("one.txt", "The bank by the café. " * 50) if why == "few files" else corpus_of(["The bank by the café."])
    )
    monkeypatch.setattr(raw_corpus, "LEAST_BYTES", 10**7 if why == "small" else 1)
    monkeypatch.setattr(raw_corpus, "TOKENS_A_USAGE", 150 if why == "frequent" else 0)
    opened = collection(path, False, language="en")
    assert opened.dataset(words=["café"]).words and opened.recipe.is_built


def test_so_it_is_for_a_word_that_the_sieve_does_not_vouch_for():
    check_same(mixed("ja"), ["computer"], is_sifted=False)


def test_a_tagged_corpus_keeps_its_tokens():
    check_same(CASES / "stattfinden.conllu", ["stattfinden"], False, analyzer="en", language="de")


def test_an_absent_word_is_named_without_an_index():
    opened = collection(mixed("en"), False)
    with pytest.raises(SenseweaveError, match=r"Near matches: bank \(about"):
        opened.dataset(words=["bnak"])
    assert opened.lacks_index


def test_estimates_are_near_the_counts_in_any_order_of_rows():
    path = mixed("en")
    estimated, exact = (collection(path, each).background.frequencies() for each in (False, True))
    assert estimated != exact and estimated.total() == pytest.approx(exact.total(), rel=0.03)
    assert all(estimated[word] == pytest.approx(count, rel=0.3) for word, count in exact.most_common(5))
    backwards = write("backwards.jsonl", "\n".join(path.read_text().splitlines()[::-1]))
    assert collection(backwards, False).background.frequencies() == estimated


def test_the_result_does_not_depend_on_a_cached_index():
    path, preset = mixed("en"), {"views": ["local"], "stop": {"use": "cluster-count", "clusters": 3}}

    def senses(cache):
        return induce(path, words=["bank"], preset=preset, full_index=False, runtime=Runtime(cache, jobs=1)).saved

    collection(path, True, "indexed").open()
    assert senses("cold") == senses("indexed")
    assert collection(path, False, "cold").lacks_index and not collection(path, False, "indexed").lacks_index


def test_an_open_corpus_answers_before_its_index_and_after_its_files_are_gone():
    path = mixed("en")
    opened = OpenCorpus(path, preset="classic", runtime=Runtime(jobs=1))
    path.unlink()
    before = opened.usages("bank")
    assert not opened.is_indexed
    opened.index()
    assert opened.is_indexed and opened.usages("bank") == before


def test_an_open_corpus_finishes_its_index_by_itself():
    opened, deadline = OpenCorpus(mixed("ja"), preset="classic"), time.monotonic() + 600
    before = opened.usages("積む")
    while not opened.is_indexed and time.monotonic() < deadline:
        time.sleep(0.1)
    assert opened.is_indexed and opened.usages("積む") == before


def test_a_view_that_needs_the_index_takes_over_from_the_other_process():
    opened = OpenCorpus(mixed("ja"), preset="classic")
    assert opened.senses("積む")["積む"].senses and opened.is_indexed
    assert not list(Path("cache").rglob("*.partial"))


PIECES = ["bank", "Banks", "went", "go", "ca", "do", "n't", "n’t", "'s", "’", " ", "-", ".", "1", "™", "ﬁ", "Ｇo", "\u00ad", "_", "é", "x", "ʼ"]  # fmt: skip
ENGLISH_KEYS = ("bank", "go", "can", "do", "not", "be", "tm", "fi", "x", "é", "n't", "1")


@pytest.fixture(scope="module")
def english_sieves():
    return {key: English().sieve({key}, "en") for key in ENGLISH_KEYS}


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=20, max_size=20))
def test_the_english_sieve_passes_any_text_with_the_word_under_any_tag(english_sieves, texts):
    for text in texts:
        surfaces = [form.surface for _, form in English().tokens(text, "en")]
        forms = [_form(surface, tag) for surface in surfaces for tag in ("NN", "NNS", "VBD", "VBZ", "JJR", "MD")]
        for key in keys_of(forms) & english_sieves.keys():
            assert english_sieves[key](text)


def test_the_english_sieve_stops_parts_of_words(english_sieves):
    assert not any(map(english_sieves["go"], ["a gold cargo", "twenty", ""]))


def test_the_tagger_is_textblobs():
    from textblob.en import parser

    words = ["the", "Runs", "runs", "blorfing", "Blorf", "3.5", "blorfous", "n't"]
    assert [pattern_tagger()[1].find_tags([word]) for word in words] == [parser.find_tags([word]) for word in words]


def keys_of(forms: list[Form]):
    return {search_key(name) for form in forms for name in form[:3]}


@pytest.mark.parametrize(
    ("file", "language", "words"),
    [
        ("en/oanc.jsonl.gz", "en", ["run", "lie", "take off", "child", "e-mail"]),
        ("ja/kyoto-wikipedia.jsonl.gz", "ja", ["開く", "表す", "子供", "手", "中心的"]),
    ],
)
def test_real_corpora(real_data, file, language, words):
    with gzip.open(real_data / file, "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"][:2500] for line in itertools.islice(lines, 0, 4500, 25)]
    path = write("corpus.jsonl", "\n".join(json.dumps({"text": text}) for text in texts))
    raw, full = (collection(path, each, words=words) for each in (False, True))
    expected = seen(full.dataset())
    assert seen(raw.dataset()) == expected and raw.lacks_index
    assert Counter(record.word for record, *_ in expected).keys() == set(words)
    # The sieve for the words that are ever spelt otherwise must pass each such spelling.
    forms = [form for form in full.recipe.open().forms if form.lemma not in search_key(form.surface)]
    analyzer, script = analyzer_for(language), "[a-z]+" if language == "en" else "[ぁ-んァ-ン一-龥]+"
    forms = [form for form in forms if re.fullmatch(script, form.lemma)][:300]
    assert all(map(analyzer.sieve({form.lemma for form in forms}, language), (form.surface for form in forms)))
