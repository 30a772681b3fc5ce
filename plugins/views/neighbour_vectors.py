import itertools
import json
from collections.abc import Sequence

import numpy as np

from senseweave import Background, Component, Usage, View, hookimpl, param
from senseweave.toolkit import CONTENT_POS, Arrays, Floats, Matrix, Vectors, Vocabulary, progress, unit_rows

CONTENT_REACH = 5
SIDED_OFFSETS = (-1, 1, 2)
DOCUMENTS_AT_ONCE = 500
WORDS_AT_ONCE = 500


class NeighbourVectors(View):
    """The context words' vectors, counted from their own neighbours in the background: PPMI, then SVD.

    They are of the same kind as skip-gram vectors, and far quicker to make.
    """

    window: int = param(20, "Tokens on each side. 0 gives the vector of the target itself.", ge=0)
    power: float = param(1.0, "A word at distance d has weight 1 / d ** power.", ge=0, le=10)
    idf: bool = param(False, "Also weight each word by its inverse document frequency.")
    centre: float = param(0.0, "Subtract this share of the word's mean unit vector.", ge=0, le=1)
    dimensions: int = param(100, "The length of a word vector.", ge=1, le=2000)
    vocabulary: int = param(40_000, "How many of the most frequent content words have a vector.", ge=1)

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        shared = NeighbourVectors(dimensions=self.dimensions, vocabulary=self.vocabulary)
        fitted = background.fitted(shared)
        words = background.remember(
            f"words {shared.cache_key}", lambda: Vocabulary(json.loads(fitted["words"].tobytes()))
        )
        if self.window:
            farthest = min(self.window, max((len(usage.text) for usage in usages), default=0))
            weights = [distance**-self.power for distance in range(1, farthest + 1)]
            bags = [_bag(usage, weights) for usage in usages]
        else:  # the last word of a compound is its head
            bags = [
                {usage.analyzed.forms[n].lemma: 0.5 ** (usage.span.stop - n) for n in usage.span} for usage in usages
            ]
        weighted = words.rows(bags).multiply(fitted["idf"] if self.idf else 1)
        sums = unit_rows(weighted.astype(np.float32) @ fitted["vectors"])
        # Usages with no known word stay zero, or they would all look alike.
        return sums - self.centre * sums.mean(axis=0) * sums.any(axis=1, keepdims=True)

    def fit(self, background: Background) -> Arrays:
        """With the words and their idf, so that a later run need not load the counts."""
        counts = background.counts(self.vocabulary)
        words = np.frombuffer(json.dumps(counts.words).encode(), dtype=np.uint8)
        return {"words": words, "idf": counts.idf, "vectors": self._word_vectors(background)}

    def _word_vectors(self, background: Background) -> Floats:
        from sklearn.utils.extmath import randomized_svd

        rows = _unit_ppmi(self._neighbour_counts(background))
        if not rows.nnz:
            return np.zeros((rows.shape[0], 1))
        left, strengths, _ = randomized_svd(rows, min(self.dimensions, *rows.shape), n_iter=3, random_state=0)
        vectors = unit_rows(left * np.sqrt(strengths))
        return np.asarray(unit_rows(vectors - vectors.mean(axis=0)))

    def _neighbour_counts(self, background: Background) -> Matrix:
        """Words by: content words within reach, then any lemma at each of the sided offsets."""
        from scipy.sparse import coo_array, csr_array

        words, forms = background.counts(self.vocabulary).index, background.corpus.forms
        lemmas = Vocabulary(sorted({form.lemma for form in forms})).index
        as_word = np.array([words.get(f.lemma, -1) if f.pos in CONTENT_POS else -1 for f in forms], dtype=np.int32)
        as_lemma = np.array([lemmas[form.lemma] for form in forms], dtype=np.int32)
        total = csr_array((len(words), len(words) + len(SIDED_OFFSETS) * len(lemmas)), dtype=np.int32)
        documents = iter(progress(background.tokens(), "Counting neighbours", unit="documents"))
        while batch := list(itertools.islice(documents, DOCUMENTS_AT_ONCE)):
            tokens = np.concatenate([ids for ids, _ in batch])
            lengths = np.concatenate([np.diff(bounds) for _, bounds in batch]).astype(np.intp)
            sentence, word = np.repeat(np.arange(len(lengths)), lengths), as_word[tokens]
            here = np.flatnonzero(word >= 0)
            rows, columns = [], []
            for offset in (*range(-CONTENT_REACH, 0), *range(1, CONTENT_REACH + 1)):
                own = here[(here + offset >= 0) & (here + offset < len(tokens))]
                own = own[sentence[own] == sentence[own + offset]]
                both = own[word[own + offset] >= 0]
                rows.append(word[both])
                columns.append(word[both + offset])
                if offset in SIDED_OFFSETS:
                    rows.append(word[own])
                    columns.append(
                        len(words) + SIDED_OFFSETS.index(offset) * len(lemmas) + as_lemma[tokens[own + offset]]
                    )
            cells = np.concatenate(rows), np.concatenate(columns)
            total += coo_array((np.ones(len(cells[0]), dtype=np.int32), cells), shape=total.shape).tocsr()
        # Neighbours of a single word say nothing about likeness.
        return total[:, np.flatnonzero(np.bincount(total.indices, minlength=total.shape[1]) > 1)]


def _bag(usage: Usage, weights: list[float]) -> dict[str, float]:
    """`usage.bag` with a weight for each distance, which need not make a token of every word."""
    usage = usage.reaching(len(weights))
    forms, span = usage.analyzed.forms, usage.span
    before, after = forms[max(0, span.start - len(weights)) : span.start], forms[span.stop : span.stop + len(weights)]
    bag: dict[str, float] = {}
    for side, own in ((before, weights[: len(before)][::-1]), (after, weights)):
        for form, weight in zip(side, own, strict=False):
            if form.pos in CONTENT_POS:
                bag[form.lemma] = bag.get(form.lemma, 0.0) + weight
    return bag


def _unit_ppmi(counts: Matrix) -> Matrix:
    """In single precision, and worked out in blocks to spare memory."""
    from scipy.sparse import vstack

    # Smoothing the neighbours' frequencies keeps rare ones from dominating (Levy et al. 2015).
    smoothed = counts.sum(axis=0) ** 0.75
    expected, blocks = smoothed / smoothed.sum(), []
    for start in range(0, max(counts.shape[0], 1), WORDS_AT_ONCE):
        block = counts[start : start + WORDS_AT_ONCE].tocoo()
        block.data = np.log(block.data / block.sum(axis=1)[block.row] / expected[block.col]).clip(0)
        block.eliminate_zeros()
        blocks.append(unit_rows(block.tocsr()).astype(np.float32))
    return vstack(blocks, format="csr")


@hookimpl
def register_components() -> list[type[Component]]:
    return [NeighbourVectors]
