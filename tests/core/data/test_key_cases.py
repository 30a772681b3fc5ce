from helpers import ROOT

from senseweave import score

CASES = ROOT / "tests/cases"


def test_a_perfect_key_with_ids_that_look_like_numbers():
    assert score(CASES / "reading/ids.tsv", CASES / "reading/ids.key")["ari"] == 1


def test_axolotl_f1_skips_a_word_with_no_old_sense():
    gold, system = CASES / "dictionaries/axolotl-gold.tsv", CASES / "dictionaries/axolotl-pred.tsv"
    assert score(gold, system, "axolotl") == {"ari": 1, "f1": 0}
