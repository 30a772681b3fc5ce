import pytest
from helpers import ENGLISH, read_rows, write

from senseweave import OpenCorpus, SenseweaveError, induce, tag


@pytest.fixture
def corpus():
    for number, row in enumerate(read_rows(ENGLISH)):
        write(f"corpus/{number}.txt", row["text"])
    return "corpus"


def test_it_gives_what_the_commands_give(corpus):
    opened = OpenCorpus(corpus, preset="classic")
    for word in ("bank", "plant"):
        expected = induce(corpus, word, words=[word], preset="classic")
        assert opened.senses(word).saved == expected.saved
        assert [row["id"] for row in opened.usages(word)] == [row["id"] for row in expected.assignments()]
        assert list(opened.tag(expected).assignments()) == list(tag(word, corpus).assignments())


def test_its_files_are_read_once(corpus, tmp_path):
    opened = OpenCorpus(corpus, preset="classic")
    assert opened.usages("bank")
    (tmp_path / corpus).rename("elsewhere")
    assert {row["target"].lower()[:5] for row in opened.usages("light")} <= {"light", "lit"}
    assert opened.senses("light")["light"].senses


def test_a_table_opens_too_and_an_absent_word_is_named():
    opened = OpenCorpus(ENGLISH, preset="classic")
    assert len(opened.usages()) == len(read_rows(ENGLISH))
    with pytest.raises(SenseweaveError, match="Did you mean 'bank'"):
        opened.senses("bnak")
