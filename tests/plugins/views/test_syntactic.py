import pytest
from helpers import ROOT, features, load, load_texts

from senseweave import Form, Token
from senseweave.base.errors import InputError
from senseweave.text.analyzer import analyzer_for
from senseweave_plugins.views.syntactic import Syntactic

CASES = ROOT / "tests" / "cases" / "finding"


def parsed_usage(word):
    return next(u for u in load(CASES / "passive.conllu", words=[word]).words[0].usages if u.start < 20)


def test_heads_and_children_are_offsets_from_the_target():
    usage = parsed_usage("box")
    assert usage.target[5:] == (0, 2, "nsubj:pass", (-1,))
    assert [token[5:] for token in usage.sentence] == [
        (-1, 0, "det", ()),
        (1, 2, "aux:pass", ()),
        (2, None, "root", (0, 1)),
    ]
    assert usage.token(usage.target.head).lemma == "load"


def test_a_target_of_several_tokens_is_one_node():
    assert parsed_usage("be loaded").target[5:] == (0, None, "root", (-1,))


def test_a_token_needs_no_dependencies():
    assert Token(*Form("a", "a", "a", "DET", "DT"), 1)[6:] == (None, "", ())


def test_features_from_a_treebank():
    (row,) = features(Syntactic(), load(CASES / "passive.conllu", words=["box"]))
    assert row == {"nsubj:pass of load": 1, "nsubj:pass of *": 0.5, "load": 0.5, "det the": 1, "det *": 0.5}


def test_features_from_spacy_leave_the_passage_alone():
    if analyzer_for("en").parser("en") is None:
        pytest.skip("needs spaCy and an English pipeline")
    dataset = load_texts("bank", ["It rained. We sat on the muddy bank of the river."])
    assert {"amod muddy", "on of sit", "of river"} <= features(Syntactic(), dataset)[0].keys()
    (usage,) = dataset.words[0].usages
    assert dataset.background.parsed([usage])[0].passage(9) == usage.passage(9) and not usage.is_parsed


def test_without_a_parser_the_error_names_the_remedy():
    with pytest.raises(InputError, match="CoNLL-U, or install spaCy"):
        features(Syntactic(), load_texts("benki", ["benki kuu"], language="sw"))
