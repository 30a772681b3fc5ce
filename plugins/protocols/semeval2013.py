import math
from collections.abc import Mapping

import numpy as np

from senseweave import ByWord, Component, Key, Protocol, hookimpl, mean_score, reciprocal
from senseweave.toolkit import Floats, harmonic_mean

from ..metrics.fuzzy_b_cubed import fuzzy_b_cubed_sides
from ..metrics.fuzzy_nmi import FuzzyNmi


class Semeval2013(Protocol):
    """SemEval-2013 task 13: fuzzy NMI and fuzzy B-cubed as plain means over words, and their geometric mean."""

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        words = list(gold.beside(system).values())
        nmi = mean_score(FuzzyNmi().score, words)
        b_cubed = harmonic_mean(*np.mean([fuzzy_b_cubed_sides(word) for word in words], axis=0).tolist())
        return {"fuzzy-nmi": nmi, "fuzzy-b-cubed": b_cubed, "avg": math.sqrt(max(nmi, 0) * b_cubed)}

    def by_word(self, gold: Key, system: Key) -> Mapping[str, ByWord]:
        words = gold.beside(system)
        sides = {name: fuzzy_b_cubed_sides(word) for name, word in words.items()}
        return {
            "fuzzy-nmi": ByWord({name: FuzzyNmi().score(word) for name, word in words.items()}),
            "one side": ByWord({name: pair[0] for name, pair in sides.items()}),
            "other side": ByWord({name: pair[1] for name, pair in sides.items()}),
        }

    def from_means(self, means: Mapping[str, Floats]) -> Mapping[str, Floats]:
        nmi, one, other = means["fuzzy-nmi"], means["one side"], means["other side"]
        b_cubed = 2 * one * other * reciprocal(one + other)
        return {"fuzzy-nmi": nmi, "fuzzy-b-cubed": b_cubed, "avg": np.sqrt(nmi.clip(0) * b_cubed)}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Semeval2013]
