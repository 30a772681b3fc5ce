"""How often each lemma occurs in the background."""

from collections import Counter
from dataclasses import dataclass

from senseweave.models.background import Background

COMMON_WORDS = 5000


@dataclass(frozen=True)
class Frequencies:
    counts: Counter[str]
    total: int
    common: int
    """The frequency from which a word counts as a common one."""


def frequencies(background: Background) -> Frequencies:
    def load() -> Frequencies:
        counts = background.frequencies()
        commonest = sorted(counts.values(), reverse=True)[:COMMON_WORDS]
        return Frequencies(counts, max(counts.total(), 1), max(commonest[-1] if commonest else 0, 2))

    return background.remember(f"common words {background.recipe.may_estimate}", load)
