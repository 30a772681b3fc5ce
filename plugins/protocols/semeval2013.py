import math

import numpy as np

from senseweave import Component, Key, Protocol, hookimpl, mean_score
from senseweave.toolkit import harmonic_mean

from ..metrics.fuzzy_b_cubed import fuzzy_b_cubed_sides
from ..metrics.fuzzy_nmi import FuzzyNmi


class Semeval2013(Protocol):
    """SemEval-2013 task 13: fuzzy NMI and fuzzy B-cubed as plain means over words, and their geometric mean."""

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        words = list(gold.beside(system).values())
        nmi = mean_score(FuzzyNmi().score, words)
        b_cubed = harmonic_mean(*np.mean([fuzzy_b_cubed_sides(word) for word in words], axis=0).tolist())
        return {"fuzzy-nmi": nmi, "fuzzy-b-cubed": b_cubed, "avg": math.sqrt(max(nmi, 0) * b_cubed)}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Semeval2013]
