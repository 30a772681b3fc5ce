"""Searching the lines of a concordance."""

import re

import pytest
from helpers import listed, load_texts
from hypothesis import given
from hypothesis import strategies as st

from senseweave.report.line_data import line_text
from senseweave.senses.lines import Line, lines_of
from senseweave.server.search import LineIndex
from senseweave.text.analysis import analyze_text
from senseweave.text.analyzer import analyzer_for
from senseweave.text.usage import Usage

ENGLISH = [
    "She studies the bank, and two studies more.",
    "A part of the bank fell apart; the student gave up.",
    "🙂 " + "On and on it went. " * 30 + "They studied the BANK.",
]
JAPANESE = ["荷物を積んで、手に入れた。", "運転手が経験を積む。", "ﾄﾗｯｸに積むと手に入れる。"]


@pytest.mark.parametrize(
    ("word", "texts", "language", "hits"),
    [
        (
            "bank",
            ENGLISH,
            "en",
            {
                "study": {0: ["studies", "studies"], 2: ["studied"]},
                '"studied"': {2: ["studied"]},
                '"study"': {},
                "stud": {},
                "apart": {1: ["apart"]},
                "a  part": {1: ["A part"]},
                "Give up": {1: ["gave up"]},
                "more. A": {},
                "usages": {},
                "": {},
            },
        ),
        (
            "積む",
            JAPANESE,
            "ja",
            {
                "手": {0: ["手"], 2: ["手"]},
                "手に入れる": {0: ["手に入れ"], 2: ["手に入れる"]},
                "「積む」": {1: ["積む"], 2: ["積む"]},
                "トラック": {2: ["ﾄﾗｯｸ"]},
                "荷": {},
            },
        ),
    ],
)
def test_whole_words_and_lemmas(word, texts, language, hits):
    records, usages = zip(*listed(load_texts(word, texts, language=language)), strict=True)
    lines = lines_of(records)
    index, shown = LineIndex(lines, usages), ["".join(line_text(line)) for line in lines]
    for query, wanted in hits.items():
        found = {row: [shown[row][start:end] for start, end in spans] for row, spans in index.find(query).items()}
        assert found == wanted, query


WORDS = st.lists(st.sampled_from(["x", "y", "xy", "yx"]), min_size=1, max_size=6).map(" ".join)


@given(st.lists(WORDS, min_size=1, max_size=5), WORDS)
def test_it_agrees_with_a_regular_expression(texts, query):
    analyzer = analyzer_for("xx")
    lines = [Line(str(row), text, 0, 1, "", "", {}) for row, text in enumerate(texts)]
    usages = [Usage("x", "xx", analyze_text(text, analyzer, "xx"), 0, 1) for text in texts]
    spans = {row: [hit.span() for hit in re.finditer(rf"\b{query}\b", text)] for row, text in enumerate(texts)}
    assert LineIndex(lines, usages).find(query) == {row: own for row, own in spans.items() if own}
