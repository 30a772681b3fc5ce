"""Probabilistic latent semantic indexing (Hofmann 1999), by EM over the non-zero counts."""

import numba
import numpy as np

from senseweave.base.arrays import Floats, Ints, Matrix, reciprocal
from senseweave.base.feedback import progress

# Probabilities that decay below this would become subnormal floats, which are very slow.
FLOOR = 1e-15


def fit_plsi(counts: Matrix, topics: int, iterations: int, seed: int) -> tuple[Floats, Floats]:
    """P(word | topic) as words by topics, and P(topic | document) as documents by topics."""
    random = np.random.default_rng(seed)
    word_given_topic = _normalized(random.random((counts.shape[1], topics), dtype=np.float32), axis=0)
    topic_given_document = _normalized(random.random((counts.shape[0], topics), dtype=np.float32), axis=1)
    cells = _cells(counts)
    for _ in progress(range(iterations), "Fitting PLSI", unit="iterations"):
        gain = np.zeros_like(word_given_topic)
        _em_step(*cells, word_given_topic, topic_given_document, gain, True)
        word_given_topic = np.maximum(_normalized(word_given_topic * gain, axis=0), FLOOR)
    return word_given_topic, topic_given_document


def fold_in(counts: Matrix, word_given_topic: Floats, iterations: int) -> Floats:
    topics = word_given_topic.shape[1]
    mixtures = np.full((counts.shape[0], topics), 1 / topics, dtype=np.float32)
    cells, fixed = _cells(counts), np.require(word_given_topic, np.float32, ["C", "W"])
    for _ in range(iterations):
        _em_step(*cells, fixed, mixtures, fixed, False)
    return mixtures


def _cells(counts: Matrix) -> tuple[Ints, Ints, Floats]:
    return counts.indptr.astype(np.int64), counts.indices.astype(np.uint32), counts.data.astype(np.float32)


def _normalized(weights: Floats, axis: int) -> Floats:
    return weights * reciprocal(weights.sum(axis=axis, keepdims=True, dtype=np.float64)).astype(np.float32)


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _em_step(
    ends: Ints, words: Ints, counts: Floats, word_given_topic: Floats, mixtures: Floats, gain: Floats, learn: bool
) -> None:
    """Update each document's mixture in place and, if learning, sum what multiplies P(word | topic)."""
    topics = mixtures.shape[1]
    update = np.empty(topics, dtype=np.float32)
    ratios = np.empty(len(word_given_topic), dtype=np.float32)
    for document in range(len(mixtures)):
        mixture = mixtures[document]
        update[:] = 0
        first, stop = ends[document], ends[document + 1]
        # Two passes, so that no cell waits for the division of the one before it.
        for cell in range(first, stop):
            word, probability = words[cell], np.float32(0)
            for topic in range(topics):
                probability += mixture[topic] * word_given_topic[word, topic]
            ratios[cell - first] = counts[cell] / probability
        for cell in range(first, stop):
            word, ratio = words[cell], ratios[cell - first]
            for topic in range(topics):
                update[topic] += ratio * word_given_topic[word, topic]
            if not learn:
                continue
            for topic in range(topics):
                gain[word, topic] += ratio * mixture[topic]
        total = np.float32(0)
        for topic in range(topics):
            mixture[topic] *= update[topic]
            total += mixture[topic]
        for topic in range(topics):
            mixture[topic] = max(mixture[topic] / total, FLOOR) if total > 0 else 0
