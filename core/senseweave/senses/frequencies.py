"""How often each lemma occurs in the background."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from senseweave.base.arrays import Arrays, pack_json, unpack_json
from senseweave.base.fingerprint import digest
from senseweave.models.background import Background
from senseweave.text.corpus import Corpus

COMMON_WORDS = 5000


@dataclass(frozen=True)
class Frequencies:
    counts: Counter[str]
    total: int
    common: int
    """The frequency from which a word counts as a common one."""


def frequencies(background: Background) -> Frequencies:
    def load() -> Frequencies:
        key = digest(background.recipe.key, "frequencies")
        arrays = background.cache.fetch("models", key, lambda: _count(background.corpus))
        counts = Counter(dict(unpack_json(arrays["counts"])))
        commonest = counts.most_common(COMMON_WORDS)
        return Frequencies(counts, max(counts.total(), 1), max(commonest[-1][1] if commonest else 0, 2))

    return background.remember("frequencies", load)


def _count(corpus: Corpus) -> Arrays:
    totals = np.zeros(len(corpus.forms), dtype=np.int64)
    for shard in corpus.shards():
        totals += np.bincount(shard.tokens, minlength=len(totals))
    counts: Counter[str] = Counter()
    for form, total in zip(corpus.forms, totals.tolist(), strict=True):
        counts[form.lemma] += total
    return {"counts": pack_json(counts)}
