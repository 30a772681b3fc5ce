"""Topic models: distributions over the background's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from senseweave.base.arrays import Floats, Matrix
from senseweave.base.feedback import progress
from senseweave.models.counts import Bag, Vocabulary


@dataclass(frozen=True, eq=False)
class Topics(Vocabulary):
    word_given_topic: Floats
    """Words by topics. Each column sums to 1."""

    def top_words(self, count: int) -> list[list[str]]:
        order = np.argsort(-self.word_given_topic, axis=0, kind="stable")[:count]
        return [[self.words[row] for row in topic] for topic in order.T.tolist()]

    def fold_in(self, documents: Sequence[Bag], iterations: int = 50) -> Floats:
        """P(topic | document) by EM with the topics fixed. A document with no known word gets zeros."""
        from senseweave.models.plsi import fold_in

        return fold_in(self.rows(documents), self.word_given_topic, iterations)


def fit_lda(counts: Matrix, topics: int, passes: int, seed: int) -> Floats:
    """Words by topics, from gensim's online variational Bayes."""
    from gensim.models import LdaModel

    class Documents:
        def __len__(self) -> int:
            return int(counts.shape[0])

        def __iter__(self) -> Iterator[list[tuple[int, int]]]:
            for row in progress(range(len(self)), "Fitting LDA", unit="documents"):
                cells = slice(counts.indptr[row], counts.indptr[row + 1])
                yield list(zip(counts.indices[cells].tolist(), counts.data[cells].tolist(), strict=True))

    names = {column: str(column) for column in range(counts.shape[1])}
    model = LdaModel(Documents(), topics, names, passes=passes, random_state=seed, eval_every=None)
    return np.ascontiguousarray(model.get_topics().T)
