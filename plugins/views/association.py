from collections.abc import Sequence
from typing import Literal

import numpy as np

from senseweave import Background, Component, NamedMatrix, Token, Usage, View, dense, hookimpl, param
from senseweave.toolkit import Arrays, Vectors, pack_matrix, progress, unpack_matrix

ROW_BLOCK = 500


class Association(View):
    """The sum of the context words' co-occurrence vectors (Nakanishi 2011).

    A word's vector counts the background documents that it shares with each other word. Raw counts
    make all vectors nearly alike, which `weighting` and `dimensions` remedy.
    """

    window: int = param(50, "Tokens on each side.", ge=1)
    vocabulary: int = param(10_000, "How many of the most frequent content words have a vector.", ge=1, le=50_000)
    weighting: Literal["counts", "idf", "ppmi"] = param(
        "counts", "idf scales context words and columns; ppmi puts positive mutual information in place of counts."
    )
    dimensions: int | None = param(None, "Reduce the word vectors to this many dimensions by SVD.", ge=1)

    def weight(self, token: Token) -> float:
        return 1.0

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        counts = background.cooccurrence(self.vocabulary)
        bags = [usage.bag(self.window, self.weight) for usage in usages]
        if self.weighting == "idf":
            index, idf = counts.rows.index, counts.rows.idf
            bags = [{word: x * idf[index[word]] for word, x in bag.items() if word in index} for bag in bags]
        if self.weighting != "ppmi" and self.dimensions is None:
            return NamedMatrix(
                counts.sum(bags) * (counts.columns.idf if self.weighting == "idf" else 1), counts.columns.words
            )
        # The word vectors do not depend on the window, so all windows and subclasses share them.
        shared = Association(vocabulary=self.vocabulary, weighting=self.weighting, dimensions=self.dimensions)
        sums = dense(counts.rows.rows(bags).astype(np.float32) @ unpack_matrix(background.fitted(shared)))
        return sums if self.dimensions else NamedMatrix(sums, counts.columns.words)

    def fit(self, background: Background) -> Arrays:
        from scipy.sparse import csr_array, vstack
        from sklearn.utils.extmath import randomized_svd

        counts = background.cooccurrence(self.vocabulary)
        rows, columns = counts.rows, counts.columns
        if not rows.words:
            return pack_matrix(np.zeros((0, 0)))
        blocks = []
        for start in progress(range(0, len(rows.words), ROW_BLOCK), "Weighting co-occurrences"):
            words = slice(start, start + ROW_BLOCK)
            block = counts.block(words)
            if self.weighting == "ppmi":
                chance = np.outer(rows.document_frequency[words], columns.document_frequency) / rows.matrix.shape[0]
                block = np.log(np.maximum(block / chance, 1))
            elif self.weighting == "idf":
                block = block * columns.idf
            blocks.append(block.astype(np.float32) if self.dimensions else csr_array(block, dtype=np.float32))
        if self.dimensions is None:
            return pack_matrix(vstack(blocks, format="csr"))
        left, strengths, _ = randomized_svd(
            np.concatenate(blocks), min(self.dimensions, len(rows.words)), random_state=0
        )
        return pack_matrix(left * strengths)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Association]
