from collections import Counter
from typing import Literal

import numpy as np

from senseweave import Clusterer, Component, Evidence, Usage, dense, hookimpl, param, reciprocal
from senseweave.toolkit import Floats, Matrix, Vocabulary


class HyperLex(Clusterer):
    """Senses as hubs in a graph of the context words (Véronis 2004; Agirre et al. 2006). It uses no views.

    Usages with no word under any hub form one more cluster. The thresholds suit tens to hundreds of usages.
    """

    name = "hyperlex"
    needs_views = False
    hubs: Literal["frequency", "pagerank"] = param("frequency", "The order in which words are tried as hubs.")
    window: int = param(50, "Tokens on each side.", ge=1)
    min_frequency: int = param(2, "A word must be in this many contexts.", ge=1)
    min_cooccurrence: int = param(1, "Two words must share this many contexts to have an edge.", ge=1)
    max_length: float = param(0.9, "Longer edges are dropped.", gt=0, le=1)
    min_neighbours: int = param(2, "A hub needs this many neighbours that no earlier hub has taken.", ge=1)
    max_hubs: int = param(10, "At most this many hubs.", ge=1)
    max_words: int = param(3000, "The graph holds at most this many words, the most frequent first.", ge=1)

    def cluster(self, evidence: Evidence) -> Floats:
        contexts = [self._context(usage) for usage in evidence.usages]
        counts = Counter(word for context in contexts for word in context)
        frequent = sorted((w for w in counts if counts[w] >= self.min_frequency), key=lambda w: (-counts[w], w))
        present = Vocabulary(frequent[: self.max_words]).rows(contexts)
        together = dense(present.T @ present)
        frequency = together.diagonal()
        length = 1 - together / np.minimum.outer(frequency, frequency)  # 1 - max(P(a|b), P(b|a))
        linked = (together >= self.min_cooccurrence) & (length <= self.max_length) & ~np.eye(len(length), dtype=bool)
        hubs = self._hubs(frequency if self.hubs == "frequency" else _pagerank(linked * (1 - length)), linked)
        votes = present @ _votes(hubs, length, linked) if hubs else np.zeros((evidence.size, 0))
        return np.column_stack([votes.round(9), ~votes.any(axis=1)])

    def _context(self, usage: Usage) -> dict[str, float]:
        """As in the papers, verbs and adverbs are left out: the common ones go with every sense."""
        tokens = usage.content_words(self.window)
        return {t.lemma: 1.0 for t in tokens if t.pos not in ("VERB", "ADV") and t.lemma != usage.target.lemma}

    def _hubs(self, merit: Floats, linked: Matrix) -> list[int]:
        hubs, free = [], np.ones(len(merit), dtype=bool)
        for word in np.argsort(-merit.round(12), kind="stable").tolist():
            if free[word] and (linked[word] & free).sum() >= self.min_neighbours:
                hubs.append(word)
                free &= ~linked[word]
                free[word] = False
        return hubs[: self.max_hubs]


def _pagerank(weights: Floats, damping: float = 0.85) -> Floats:
    steps, ranks = weights * reciprocal(weights.sum(axis=0)), np.ones(len(weights))
    for _ in range(50):
        ranks = 1 - damping + damping * steps @ ranks
    return ranks


def _votes(hubs: list[int], length: Floats, linked: Matrix) -> Floats:
    """Words by hubs: 1 / (1 + distance) for the hub under which the spanning tree puts the word."""
    from scipy.sparse.csgraph import dijkstra, minimum_spanning_tree

    # SciPy reads 0 as "no edge", so lengths are raised by 2 and the root's edges, the shortest, are 1.
    graph = np.pad(linked * (length + 2), (0, 1))
    graph[-1, hubs] = 1
    tree = minimum_spanning_tree(graph)[:-1, :-1]
    tree.data = tree.data - 2 + 1e-12
    return np.asarray(1 / (1 + dijkstra(tree, directed=False, indices=hubs).T))


@hookimpl
def register_components() -> list[type[Component]]:
    return [HyperLex]
