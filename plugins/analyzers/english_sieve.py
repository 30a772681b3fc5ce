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
        self._patterns = {word: _as_token(word) for word in (each.translate(ALIKE) for each in words)}
        self._shortest = [one for one in self._patterns if not any(o in one for o in self._patterns if o != one)]

    def __call__(self, text: str) -> bool:
        folded = (text if text.isascii() else BEYOND_ASCII.sub(_folded, text)).lower()
        if not any(word in folded for word in self._shortest):
            return False
        return any(pattern.search(folded) for pattern in self._patterns.values())


def _folded(match: re.Match[str]) -> str:
    return search_key(SYMBOL.sub(r" \g<0> ", match[0])).translate(ALIKE)


def _as_token(word: str) -> re.Pattern[str]:
    """A pattern that begins with the word itself is looked for far more quickly than one that begins with a test."""
    literal = re.escape(word)
    if not (word.isascii() and word.isalpha()):
        return re.compile(literal)
    return re.compile(rf"{literal}(?<![a-z]{literal})(?:(?![a-z])|n't)")
