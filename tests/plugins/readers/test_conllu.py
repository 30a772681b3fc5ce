import pytest
from helpers import ROOT, listed, load, targets, write

from senseweave import Runtime
from senseweave.base.errors import InputError
from senseweave.data.collection import Collection
from senseweave.data.settings import DataSettings
from senseweave.models.background import Background
from senseweave.studies.verbs.frames import verb_frames

CASES = ROOT / "tests" / "cases" / "finding"


def conllu(*lines):
    """Each line gives ID FORM LEMMA UPOS HEAD DEPREL and perhaps MISC."""
    rows = []
    for line in lines:
        if line and not line.startswith("#"):
            number, form, lemma, pos, head, relation, misc = [*line.split(), "_", "_", "_", "_", "_"][:7]
            line = "\t".join([number, form, lemma, pos, "_", "_", head, relation, "_", misc])
        rows.append(line + "\n")
    return write("corpus.conllu", "".join(rows))


def quoted(path, word, language):
    return [record.text for record, _ in listed(load(path, words=[word], language=language))]


def fillers(path, verb):
    recipe = Collection(DataSettings(path=[path], language="en"), Runtime(jobs=1)).recipe
    (frames,) = verb_frames(recipe, [verb], "obj", Background(recipe, 1000))
    return [(filler.case, filler.noun) for filler in frames.fillers]


def test_contractions_are_quoted_as_written():
    assert quoted(CASES / "mwt-de.conllu", "Bank", "de") == ["Er geht zur Bank im Park.", "Zwei Banken schließen."]


def test_each_word_of_a_contraction_can_be_found():
    path = conllu("1-3 Dámelo _ _ _ _ SpaceAfter=No", "1 Da dar VERB", "2 me yo PRON", "3 lo él PRON", "4 ! ! PUNCT")
    assert quoted(path, "dar", "es") == ["Dámelo!"]
    assert targets(load(path, words=["dar", "él"], language="es")) == ["Dá", "lo"]


def test_a_contraction_with_fewer_letters_than_words():
    path = conllu("1 Vou ir VERB", "2-3 à", "2 a a ADP", "3 a o DET", "4 praia praia NOUN")
    assert quoted(path, "praia", "pt") == ["Vou à praia"]


def test_a_contraction_without_its_words_is_refused():
    with pytest.raises(InputError, match="line 1.*lacks the words 1-2"):
        quoted(conllu("1-2 zur", "1 zu zu ADP"), "zu", "de")


def test_missing_lemmas_come_from_the_analyzer_and_follow_the_given_tag():
    assert targets(load(CASES / "nolemma.conllu", words=["bank"], language="en")) == ["banks", "bank", "banks"]
    path = conllu("1 Saw _ NOUN", "", "1 Leaves _ VERB", "", "1 She", "2 left")
    assert targets(load(path, words=["saw", "leave.v"], language="en")) == ["Saw", "Leaves", "left"]


def test_the_text_comment_gives_the_spaces_and_empty_nodes_are_no_text():
    path = conllu("# text = Banks fail, too.", "1 Banks bank", "2 fail", "2.1 fail", "3 ,", "4 too", "5 .")
    assert quoted(path, "bank", "en") == ["Banks fail, too."]


def test_a_german_lemma_s_capital_stands_in_for_a_missing_tag():
    path = conllu("1 Essen essen", "2 wir wir", "", "1 das der", "2 Essen Essen")
    assert quoted(path, "Essen", "de") == ["das Essen"]


def test_joints_in_a_lemma_do_not_hide_it():
    assert quoted(conllu("1 kirjakaupassa kirja#kauppa NOUN"), "kirjakauppa", "fi") == ["kirjakaupassa"]


def test_the_treebank_says_what_is_a_particle():
    path = conllu(
        *("1 gave give VERB 0 root", "2 it it PRON 1 obj", "3 up up ADP 1 compound:prt", ""),
        *("1 gave give VERB 0 root", "2 lifts lift NOUN 1 obj", "3 up up ADP 4 case", "4 there there ADV 2 nmod"),
    )
    assert quoted(path, "give up", "en") == ["gave it up"]
    with pytest.raises(InputError, match="does not occur"):
        quoted(conllu("1 findet finden VERB 0 root", "2 statt statt ADP 1 compound:prt"), "finden", "de")


def test_a_passive_counts_as_its_active():
    assert fillers(CASES / "passive.conllu", "load") == [("obj", "box"), ("obj", "crate")]
    path = conllu(
        *("1 Men man NOUN 2 nsubj:pass", "2 given give VERB 0 root", "3 books book NOUN 2 obj"),
        *("4 by by ADP 5 case", "5 friends friend NOUN 2 obl:agent"),
    )
    assert fillers(path, "give") == [("obj", "book"), ("subj", "friend")]
