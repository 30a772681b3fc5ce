import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from senseweave.text.sentences import LONGEST_SENTENCE, sentence_spans, unwrap


def split(text):
    return [text[start:end].strip() for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid $3.50 to J. Smith in the U.S. on Monday.", " “Why?” he asked.", " Nobody knew!"],
        ["「行く。」と彼は言った。", "本当か！？", "値は３．５だ．", "「はい。」", "次の文。"],
        ["A title\n", "The text."],
    ],
)
def test_boundaries(sentences):
    assert split("".join(sentences)) == [sentence.strip() for sentence in sentences]


@given(st.text("ab。.! \n」と", max_size=40), st.integers(1, 400))
def test_no_character_is_lost_and_no_sentence_is_endless(text, repeats):
    sentences = split(text * repeats)
    assert "".join("".join(sentences).split()) == "".join((text * repeats).split())
    assert all(len(sentence) <= LONGEST_SENTENCE for sentence in sentences)


def test_wrapped_english_is_joined_but_headings_are_not():
    paragraph = "The river rose through the night and by morning Mr. Hale had moved his boats to the north bank. " * 4
    assert unwrap(f"Floods\n{textwrap.fill(paragraph, 60)}\n\nEnd") == f"Floods\n{paragraph.strip()}\n\nEnd"


def test_wrapped_japanese_is_joined_inside_words():
    paragraph = "彼は若いうちに海外で多くの経験を積んでから、故郷に戻って小さな店を開いた。" * 4
    assert unwrap(textwrap.fill(paragraph, 24)) == paragraph


def test_one_sentence_a_line_is_left_alone():
    text = "The bank opens at nine on every weekday.\nThe river is high after a week of rain.\nNobody came to see it."
    assert unwrap(text) == text
