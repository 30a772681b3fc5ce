import numpy as np
from helpers import evidence
from scipy.sparse import csr_array

from senseweave import NamedMatrix
from senseweave.clustering import space


def test_common_and_rare_features_together_give_the_plain_product(monkeypatch):
    monkeypatch.setattr(space, "BLOCK_CELLS", 1)
    random = np.random.default_rng(0)
    shares = np.r_[np.full(3, 0.7), np.full(900, 0.008)]
    matrix = random.normal(size=(200, 903)) * (random.random((200, 903)) < shares)
    whole = space.Space(NamedMatrix(csr_array(matrix), None))
    assert np.allclose(whole.gram, matrix @ matrix.T)
    assert np.allclose(whole.first(50).cosines(), whole.cosines()[:50, :50])


def test_similarity_is_whole_when_made_in_blocks(monkeypatch):
    monkeypatch.setattr(space, "CACHED_CELLS", 7 * 30)
    matrix = np.random.default_rng(0).normal(size=(30, 5))
    units = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    assert np.allclose(evidence(matrix).similarity, units @ units.T)
