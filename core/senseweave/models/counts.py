"""Word counts by document, and the co-occurrences that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from senseweave.base.arrays import Arrays, Floats, Matrix, pack_json, pack_matrix
from senseweave.text.corpus import Corpus
from senseweave.text.passages import Passages
from senseweave.text.tokens import CONTENT_POS

Bag = Mapping[str, float]


def bag_matrix(bags: Sequence[Bag], columns: Mapping[str, int]) -> Matrix:
    """A sparse row for each bag. Keys that have no column are left out."""
    from scipy.sparse import csr_array

    indices: list[int] = []
    weights: list[float] = []
    ends = [0]
    for bag in bags:
        known = [key for key in bag if key in columns]
        indices += map(columns.__getitem__, known)
        weights += map(bag.__getitem__, known)
        ends.append(len(indices))
    parts = np.array(weights, dtype=np.float64), np.array(indices, dtype=np.int32), np.array(ends, dtype=np.int32)
    return csr_array(parts, shape=(len(bags), len(columns))).sorted_indices()


@dataclass(frozen=True, eq=False)
class Vocabulary:
    words: list[str]

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(self.words)}

    def rows(self, bags: Sequence[Bag]) -> Matrix:
        """A sparse row for each {word: weight}, over this vocabulary."""
        return bag_matrix(bags, self.index)


@dataclass(frozen=True, eq=False)
class Counts(Vocabulary):
    """`matrix` is documents by content lemmas, with the most frequent lemma first.

    Where a corpus is a few long files, their passages count as its documents.
    """

    matrix: Matrix

    @cached_property
    def presence(self) -> Matrix:
        return self.matrix.sign().astype(np.float64)

    @cached_property
    def frequency(self) -> dict[str, int]:
        return dict(zip(self.words, self.matrix.sum(axis=0).tolist(), strict=True))

    @cached_property
    def document_frequency(self) -> Floats:
        return np.asarray(self.presence.sum(axis=0))

    @cached_property
    def idf(self) -> Floats:
        """log(documents / documents with the word), for each of `words`."""
        return np.asarray(np.log(self.matrix.shape[0] / self.document_frequency))

    def top(self, size: int, also: Iterable[str] = ()) -> "Counts":
        extra = sorted({self.index[word] for word in also if self.index.get(word, -1) >= size})
        columns = [*range(min(size, len(self.words))), *extra]
        return Counts([self.words[column] for column in columns], self.matrix[:, columns].sorted_indices())


@dataclass(frozen=True, eq=False)
class Cooccurrence:
    """In how many documents each row word occurs together with each column word."""

    rows: Counts
    columns: Counts

    def sum(self, bags: Sequence[Bag]) -> Floats:
        """For each {word: weight}, the weighted sum of those words' rows."""
        # The matrix is BᵀB for the binary documents-by-words matrix B, so it need not be built.
        sums = np.empty((len(bags), len(self.columns.words)))
        for start in range(0, len(bags), 64):
            by_document = (self.rows.rows(bags[start : start + 64]) @ self._row_documents).toarray()
            sums[start : start + 64] = (self._column_documents @ by_document.T).T
        return sums

    def block(self, rows: slice) -> Floats:
        """Some rows of the matrix."""
        return np.asarray((self._row_documents[rows] @ self.columns.presence).toarray())

    @cached_property
    def _row_documents(self) -> Matrix:
        return self.rows.presence.T.tocsr()

    @cached_property
    def _column_documents(self) -> Matrix:
        return self._row_documents if self.columns is self.rows else self.columns.presence.T.tocsr()


def sampled_documents(corpus: Corpus, max_tokens: int) -> list[int]:
    """Documents in the order of their digests, which is a shuffle that ignores the files' order."""
    order = sorted(range(len(corpus.entries)), key=lambda document: corpus.entries[document].digest)
    totals = np.cumsum([corpus.entries[document].length for document in order])
    return order[: max(1, int(np.searchsorted(totals, max_tokens, side="right")))]


def count_lemmas(corpus: Corpus, documents: list[int]) -> Arrays:
    from scipy.sparse import coo_array, vstack

    lemmas = Vocabulary(sorted({form.lemma for form in corpus.forms if form.pos in CONTENT_POS}))
    column_of = np.array([lemmas.index[f.lemma] if f.pos in CONTENT_POS else -1 for f in corpus.forms], np.int32)
    passages, sampled = Passages(corpus), set(documents)
    blocks, rows_of, count = [], {}, 0
    for shard in corpus.shards():
        sizes: list[int] = []
        is_sampled: list[bool] = []
        for document in shard.documents:
            length = corpus.entries[document].length
            own = np.diff(passages.bounds(shard.arrays(document)[1])).tolist() if passages.cuts(length) else [length]
            rows_of[document] = range(count + len(sizes), count + len(sizes) + len(own))
            sizes += own
            is_sampled += [document in sampled] * len(own)
        rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        columns = column_of[shard.tokens]
        kept = (columns >= 0) & np.array(is_sampled)[rows]
        ones = np.ones(kept.sum(), dtype=np.int32)
        blocks.append(coo_array((ones, (rows[kept], columns[kept])), shape=(len(sizes), len(lemmas.words))).tocsr())
        count += len(sizes)
    matrix = vstack(blocks, format="csr")[[row for document in documents for row in rows_of[document]]]
    totals = matrix.sum(axis=0)
    order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    return {"words": pack_json([lemmas.words[i] for i in order]), **pack_matrix(matrix[:, order].sorted_indices())}
