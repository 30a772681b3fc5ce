import pytest
from helpers import ROOT, listed, load, targets, write, write_rows

CASES = ROOT / "tests/cases/reading"
TEXTS = {
    "en": ("bank", [("😀 Café by the ", "bank", " is shut."), ("Two ", "banks", " failed."), ("A naïve 🏦 ", "bank", ".")]),
    "ru": ("замок", [("😀 Старый ", "замок", " стоит."), ("На двери нет ", "замка", "."), ("Вот 🔒 ", "замок", "!")]),
    "ja": ("積む", [("🚚荷物を", "積む", "のだ。"), ("経験を", "積ん", "だ。"), ("😀😀本を", "積む", "人。")]),
}  # fmt: skip
SIZES = {"characters": len, "utf-16": lambda t: len(t.encode("utf-16-le")) // 2, "bytes": lambda t: len(t.encode())}


@pytest.mark.parametrize("shift", [(0, 0), (0, -1), (1, 1), (1, 0)])
@pytest.mark.parametrize("unit", SIZES)
@pytest.mark.parametrize("language", TEXTS)
def test_a_file_that_counts_another_way(language, unit, shift, caplog):
    (word, lines), size = TEXTS[language], SIZES[unit]
    rows = [
        {"word": word, "text": left + hit + right, "start": size(left) + shift[0], "end": size(left + hit) + shift[1]}
        for left, hit, right in lines
    ]
    assert targets(load(write_rows("usages.csv", rows), language=language)) == [hit for _, hit, _ in lines]
    assert ("are read so" in caplog.text) == ((unit, shift) != ("characters", (0, 0)))


@pytest.mark.parametrize("name", ["ja-utf16.tsv", "crlf-cell-ja.csv", "q-offs.tsv"])
def test_the_target_is_the_word(name, caplog):
    assert set(targets(load(CASES / name))) == {"積む"}
    assert ("'start' and 'end'" in caplog.text) == (name == "ja-utf16.tsv")


def test_line_ends_that_were_converted_after_counting():
    table = 'word,start,end,text\nbank,10,14,"One\ntwo\na bank is shut"\n'.replace("\n", "\r\n")
    assert targets(load(write("usages.csv", table))) == ["bank"]


@pytest.mark.parametrize(("start", "text"), [(3, '"A bank"'), (2, "A bank")])
def test_offsets_tell_whether_quotation_marks_are_text(start, text):
    table = write("usages.tsv", f'word\tstart\tend\ttext\nbank\t{start}\t{start + 4}\t"A bank"\n')
    assert [(record.text, record.start) for record, _ in listed(load(table))] == [(text, start)]


def test_a_span_on_another_word_is_not_trusted(caplog):
    assert targets(load(CASES / "other-word.tsv")) == ["bank"] * 4
    assert "other-word.tsv, line 5 ('cousin')" in caplog.text


@pytest.mark.parametrize(
    ("word", "text", "span", "target", "is_named"),
    [
        ("積む", "彼は机の上に本を積んだ。", (2, 3), "積ん", True),
        ("bank", "Her cousin is away.", (4, 10), "cousin", True),
        ("bank", "A party at the embankment.", (17, 21), "bank", True),
        ("go", "She went, so we go too.", (4, 8), "went", False),
        ("bank", "The bank by the other bank.", (22, 26), "bank", False),
    ],
)
def test_a_span_is_a_form_of_the_word_or_is_named(word, text, span, target, is_named, caplog):
    table = write_rows("usages.csv", [{"word": word, "text": text, "start": span[0], "end": span[1]}])
    assert targets(load(table)) == [target]
    assert ("usages.csv, line 2" in caplog.text) == is_named


def test_a_few_spans_outside_their_text_are_counted(caplog):
    rows = [{"word": "bank", "text": f"A bank of {n}.", "start": 2, "end": 6 if n else 60} for n in range(30)]
    assert targets(load(write_rows("usages.csv", rows), language="en")) == ["bank"] * 30
    assert "In 1 usages the offsets mark no text" in caplog.text


def test_a_span_in_kana_is_not_moved_to_the_kanji():
    table = "word,reading,start,end,text\n家,うち,0,2,うちの家は古い。\n"
    assert targets(load(write("usages.csv", table))) == ["うち"]


def test_spans_are_kept_where_the_analyzer_knows_few_of_the_forms(caplog):
    rows = [{"word": "bank", "text": f"Ye banck of {n}.", "start": 3, "end": 8} for n in range(30)]
    rows.append({"word": "bank", "text": "Ye shore is a bank.", "start": 3, "end": 8})
    assert targets(load(write_rows("usages.csv", rows), language="en"))[-1] == "shore"
    assert "In 31 usages" in caplog.text and "line 32 ('shore')" in caplog.text
