import numpy as np
import pytest
from scipy.sparse import csr_array

from senseweave.models.plsi import fit_plsi, fold_in

COUNTS = np.random.default_rng(0).poisson(0.8, (20, 15)) + np.eye(20, 15, dtype=int)


def textbook_step(counts, words, mixtures):
    joint = mixtures[:, None, :] * words[None, :, :]
    expected = counts[:, :, None] * joint / joint.sum(axis=2, keepdims=True)
    by_word, by_document = expected.sum(axis=0), expected.sum(axis=1)
    return by_word / by_word.sum(axis=0), by_document / by_document.sum(axis=1, keepdims=True)


def test_fitting_follows_the_textbook_em():
    words, mixtures = fit_plsi(csr_array(COUNTS), 3, 0, seed=4)
    for _ in range(8):
        words, mixtures = textbook_step(COUNTS, words, mixtures)
    found = fit_plsi(csr_array(COUNTS), 3, 8, seed=4)
    assert found[0] == pytest.approx(words, abs=1e-5)
    assert found[1] == pytest.approx(mixtures, abs=1e-5)


def test_folding_in_keeps_the_topics_fixed():
    words, _ = fit_plsi(csr_array(COUNTS), 3, 20, seed=0)
    before, mixtures = words.copy(), np.full((20, 3), 1 / 3)
    for _ in range(10):
        mixtures = textbook_step(COUNTS, words, mixtures)[1]
    assert fold_in(csr_array(COUNTS), words, 10) == pytest.approx(mixtures, abs=1e-5)
    assert (words == before).all()
    assert fold_in(csr_array((1, 15)), words, 10).tolist() == [[0, 0, 0]]
