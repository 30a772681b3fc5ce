"""Telling quickly whether raw English text has any of some words as a token."""

import re
from collections.abc import Iterable

from senseweave.toolkit import search_key

# Each is a token of its own, although it may be folded into letters, as ™ is.
SYMBOL = re.compile(r"[^\w\x00-\x7f’]")
# simplemma takes ʼ for an apostrophe and capitalizes ı as I. Lower case gives ς only at the end of a word.
ALIKE = str.maketrans("ʼıς", "'iσ")
BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


class WordSieve:
    def __init__(self, words: Iterable[str]) -> None:
        """The words are search keys."""
        # Under the shortest word that each holds, so that one look at a text settles bank, banks and banking.
        self._patterns: dict[str, list[re.Pattern[str]]] = {}
        for word in sorted({each.translate(ALIKE) for each in words}, key=len):
            shortest = next((other for other in self._patterns if other in word), word)
            self._patterns.setdefault(shortest, []).append(_as_token(word))

    def __call__(self, text: str) -> bool:
        folded = (text if text.isascii() else BEYOND_ASCII.sub(_folded, text)).lower()
        return any(each.search(folded) for word, own in self._patterns.items() if word in folded for each in own)


def _folded(match: re.Match[str]) -> str:
    return search_key(SYMBOL.sub(r" \g<0> ", match[0])).translate(ALIKE)


def _as_token(word: str) -> re.Pattern[str]:
    """A pattern that begins with the word itself is looked for far more quickly than one that begins with a test."""
    literal = re.escape(word)
    if not (word.isascii() and word.isalpha()):
        return re.compile(literal)
    return re.compile(rf"{literal}(?<![a-z]{literal})(?:(?![a-z])|n't)")
