import math

from helpers import answers

from senseweave_plugins.metrics.rare_senses import RareSenses


def test_a_rare_sense_is_found_from_an_f1_of_a_half():
    # b: 2 * 2 / (4 + 4) is just a half. c: 2 * 1 / (3 + 2) is under it. d is whole.
    assert RareSenses().score(answers("aaaaaaaabbbbcccdd", "11111223221131144")) == 2 / 3


def test_the_commonest_sense_does_not_count():
    assert RareSenses().score(answers("aaaaaaaaab", "1111111111")) == 0
    assert math.isnan(RareSenses().score(answers("aaa", "123")))
