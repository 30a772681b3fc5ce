import pytest
from helpers import load_texts, targets

from senseweave.text.analyzer import analyzer_for


def analyzed(text, language):
    tokens = list(analyzer_for(language).tokens(text, language))
    assert all(text.startswith(form.surface, start) for start, form in tokens)
    return [f"{form.lemma}/{form.pos}" for _, form in tokens]


def test_english_lemmas_follow_the_part_of_speech():
    assert analyzed("She saw the leaves and didn’t book a room.", "en") == (
        [
            "she/PRON",
            "see/VERB",
            "the/DET",
            "leaf/NOUN",
            "and/CCONJ",
            "do/AUX",
            "not/PART",
            "book/VERB",
            "a/DET",
            "room/NOUN",
            "./PUNCT",
        ]
    )


def test_japanese():
    assert analyzed("箱に 本をいれた。", "ja") == [
        "箱/NOUN",
        "に/ADP",
        "本/NOUN",
        "を/ADP",
        "入れる/VERB",
        "た/AUX",
        "。/PUNCT",
    ]


def test_other_languages_get_words_and_any_lemmas_there_are():
    assert analyzed("Старые за́мки, 12", "ru") == ["старый/WORD", "замок/WORD", ",/PUNCT", "12/NUM"]
    assert analyzed("Habari gani", "xx") == ["habari/WORD", "gani/WORD"]


@pytest.mark.parametrize(
    ("word", "language", "text", "found"),
    [
        ("入れる", "ja", "コーヒーをいれた。", "いれ"),
        ("いれる", "ja", "犬がいるので、箱に入れた。", "入れ"),
        ("勤める", "ja", "銀行につとめている。", "つとめ"),
        ("不自由", "ja", "足が不自由な人", "不自由"),
        ("年", "ja", "今年は暑い", "年"),
        ("swear.v", "en", "He was sworn in.", "sworn"),
        ("book.v", "en", "The book says we should book a room.", "book"),
        ("leave", "en", "The left wing", "left"),
        ("give up", "en", "She gave up.", "gave up"),
        ("Art", "en", "The party loves ART.", "ART"),
        ("замок", "ru", "У стен замка", "замка"),
    ],
)
def test_a_word_is_found_under_its_spellings_and_inflections(word, language, text, found):
    assert targets(load_texts(word, [text], language=language)) == [found]


def test_the_part_of_speech_picks_the_occurrence():
    assert load_texts("book.v", ["The book says we should book a room."]).words[0].usages[0].start == 24
