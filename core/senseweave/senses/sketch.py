"""A sense's word sketch: its collocates in each grammatical relation, with counts and logDice (Rychlý 2008)."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from senseweave.senses.saved import Collocate, SavedUsage

NEARBY = "nearby"
MOST_COLLOCATES = 8
FEW_LINES = 10


def sketch(members: Sequence[SavedUsage], frequencies: Mapping[str, float]) -> list[Collocate]:
    """The best-attested relations come first, and in each the strongest collocates."""
    counts = Counter(pair for usage in members for pair in usage.collocations)
    relations = defaultdict(list)
    for (relation, word), count in counts.items():
        if count > 1 or len(members) < FEW_LINES:
            strength = log_dice(count, len(members), max(frequencies.get(word, 0), count))
            relations[relation].append(Collocate(relation=relation, word=word, count=count, log_dice=strength))
    order = sorted(relations, key=lambda name: (name == NEARBY, -sum(each.count for each in relations[name]), name))
    found = []
    for name in order:
        found += sorted(relations[name], key=lambda each: (-each.log_dice, each.word))[:MOST_COLLOCATES]
    return found


def log_dice(together: int, one: float, other: float) -> float:
    return round(14 + math.log2(2 * together / (one + other)), 2)
