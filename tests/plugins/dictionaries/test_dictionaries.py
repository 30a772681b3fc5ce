from pathlib import Path

import pytest
from helpers import ROOT, write

from senseweave.base.cache import Cache
from senseweave.data.lexicon import Lexicon
from senseweave.toolkit import InputError

CASES = ROOT / "tests/cases/dictionaries"
JMDICT = """<?xml version="1.0"?>
<!DOCTYPE JMdict [<!ENTITY n "noun">]>
<JMdict>
<entry><ent_seq>7</ent_seq><k_ele><keb>月</keb></k_ele><r_ele><reb>げつ</reb></r_ele><sense><gloss>Monday</gloss></sense></entry>
<entry><ent_seq>9</ent_seq><k_ele><keb>月</keb><ke_pri>ichi1</ke_pri></k_ele><r_ele><reb>つき</reb></r_ele>
<sense><pos>&n;</pos><gloss>moon</gloss><gloss xml:lang="ger">Mond</gloss></sense><sense><gloss>month</gloss><gloss>lunar month</gloss></sense></entry>
</JMdict>"""
LMF = """<LexicalResource><Lexicon><LexicalEntry><Lemma writtenForm="bank" partOfSpeech="n"/><Sense n="1" synset="b"/><Sense n="0" synset="a"/></LexicalEntry>
<Synset id="a"><Definition>shore</Definition><Example>a steep bank</Example></Synset><Synset id="b"><Definition>firm</Definition></Synset></Lexicon></LexicalResource>"""


def senses(path, word):
    return [
        (each.id, each.gloss, list(each.examples)) for each in Lexicon.open(Path(path), Cache.default()).look_up(word)
    ]


def test_jmdict_numbers_senses_and_puts_the_common_homograph_first():
    assert senses(write("JMdict", JMDICT), "月") == [
        ("1", "moon", []),
        ("2", "month; lunar month", []),
        ("7:1", "Monday", []),
    ]


def test_wn_lmf():
    assert senses(write("wn.xml", LMF), "bank.n") == [("a", "shore", ["a steep bank"]), ("b", "firm", [])]
    assert senses("wn.xml", "bank.v") == []


def test_omw_prefers_the_lemmas_language():
    tab = "# A wordnet\n00000001-n\teng:def\t0\tmoon\n00000001-n\tjpn:def\t0\t夜に光る天体\n00000001-n\tjpn:lemma\t月\n"
    assert senses(write("wn-data.tab", tab), "月") == [("00000001-n", "夜に光る天体", [])]


def test_princeton_files():
    write("wordnet/index.noun", "  1 licence\nriver_bank n 2 1 @ 2 0 00000020 00000010\n")
    write(
        "wordnet/data.noun",
        '00000010 17 n 01 a 0 000 | a slope\n00000020 17 n 01 a 0 000 | a shore; the edge; "a steep bank"; "the far bank"\n',
    )
    assert senses("wordnet", "river bank") == [
        ("00000020-n", "a shore; the edge", ["a steep bank", "the far bank"]),
        ("00000010-n", "a slope", []),
    ]


def test_a_table_gathers_a_senses_rows_in_any_order():
    table = "Word;Sense;Gloss;Example\nbank;10;firm;\nbank;2;shore;a steep bank\nbank;2;;a far bank\n"
    assert senses(write("mine.csv", table), "Bank") == [
        ("2", "shore", ["a far bank", "a steep bank"]),
        ("10", "firm", []),
    ]


def test_an_unknown_format():
    with pytest.raises(InputError, match="needs the columns 'word' and 'gloss'"):
        senses(write("mine.csv", "a,b\n1,2\n"), "bank")


@pytest.mark.parametrize(
    ("path", "word", "count"),
    [("ja/jmdict-subset.xml.gz", "切る", 24), ("ja/wordnet-ja", "可能", 1), ("en/wn-lmf-sample/oewn", "ethics", 1)],
)
def test_the_real_files(real_data, path, word, count):
    assert len([gloss for _, gloss, _ in senses(real_data / path, word) if gloss]) >= count


def glosses(path, word):
    return [gloss for _, gloss, _ in senses(path, word)]


def test_jmdict_ranks_entries_by_the_spelling_and_keeps_to_restrictions():
    path = CASES / "jmdict-stagk.xml"
    assert glosses(path, "本") == ["book", "origin", "counter for falcons"]
    assert glosses(path, "元") == ["origin"]
    assert glosses(path, "甲") == glosses(path, "こう") == ["shared"]
    assert glosses(path, "乙") == glosses(path, "おつ") == ["shared", "only when read otsu"]


@pytest.mark.parametrize(
    "dtd",
    ["", '<!DOCTYPE JMdict [<!ENTITY n "noun (common) (futsuumeishi)"><!ENTITY adv "adverb (fukushi)"><!ENTITY adj-na "adjectival nouns or quasi-adjectives (keiyodoshi)">]>'],
)  # fmt: skip
def test_jmdict_parts_of_speech_hold_for_later_senses(dtd):
    entry = (
        "<entry><k_ele><keb>自然</keb></k_ele><r_ele><reb>しぜん</reb></r_ele>"
        "<sense><pos>&n;</pos><gloss>nature</gloss></sense><sense><gloss>the wild</gloss></sense>"
        "<sense><pos>&adj-na;</pos><pos>&adv;</pos><gloss>natural</gloss></sense></entry>"
    )
    path = write("JMdict", f"{dtd}<JMdict>{entry}</JMdict>")
    assert [glosses(path, f"自然.{pos}") for pos in "narv"] == [["nature", "the wild"], ["natural"], ["natural"], []]


def test_wn_lmf_sense_examples_forms_and_languages():
    expected = [
        ("y1", "a financial institution", ["She paid the cheque into the bank."]),
        ("y2", "land beside water", ["They sat on the bank of the river."]),
    ]
    path = CASES / "lmf-sense-example.xml"
    assert senses(path, "bank") == senses(path, "banke") == expected


def test_wn_lmf_synonyms_stand_in_for_definitions():
    assert glosses(CASES / "lmf-no-definitions.xml", "bank") == ["lender", "shore"]


def test_a_wn_lmf_extension_adds_to_its_base():
    write("wn/base.xml", LMF.replace("<LexicalEntry>", '<LexicalEntry id="e">'))
    write(
        "wn/added.xml",
        '<LexicalResource><LexiconExtension><ExternalLexicalEntry id="e"><Sense id="s" synset="c"/></ExternalLexicalEntry>'
        '<Synset id="c"><Definition>row</Definition></Synset></LexiconExtension></LexicalResource>',
    )
    assert glosses("wn", "bank") == ["shore", "firm", "row"]
