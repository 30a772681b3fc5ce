"""Finding repeated boilerplate, which would otherwise become a sense."""

import hashlib
import re

import numpy as np

from senseweave.data.dataset import Word

REACH = 8
NUMBER = re.compile(r"\d+")


def originals(word: Word, min_copies: int) -> list[int]:
    """For each usage, the position of the one that stands for it, which is usually itself.

    Usages are copies if the eight tokens on each side, within the sentence, differ only in numbers.
    Each period keeps its own.
    """
    keys = np.empty(len(word.usages), "S16")
    for position, usage in enumerate(word.usages):
        span, sentence = usage.span, usage.analyzed.sentences_around(usage.span)
        first, stop = max(sentence.start, span.start - REACH), min(sentence.stop, span.stop + REACH)
        wording = " ".join(form.surface for form in usage.analyzed.forms[first:stop]).lower()
        key = f"{span.start - first} {usage.translation} {NUMBER.sub('0', wording)}" if span else usage.key
        keys[position] = hashlib.blake2b(f"{word.records[position].period} {key}".encode(), digest_size=16).digest()
    _, earliest, group, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    return list(np.where(sizes[group] >= min_copies, earliest[group], np.arange(len(keys))).tolist())
