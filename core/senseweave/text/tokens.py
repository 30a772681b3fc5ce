"""Tokens, and a text that has been split into them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Ints

# "WORD" is the part of speech of every word in a language that has no tagger.
CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "WORD"})


class Form(NamedTuple):
    """What an analyzer knows of a token, apart from its place."""

    surface: str
    lemma: str
    """The same for all inflections and spellings of a word: 入れる for いれ."""
    base: str
    """The dictionary form in this spelling: いれる for いれ."""
    pos: str
    """A Universal Dependencies part of speech."""
    tag: str
    """The part of speech in the analyzer's or the corpus's own tag set."""


class Token(NamedTuple):
    """A token as a view sees it. `offset` counts tokens from the target, and is negative before it."""

    surface: str
    lemma: str
    base: str
    pos: str
    tag: str
    offset: int

    @property
    def distance(self) -> int:
        return abs(self.offset)

    @property
    def is_content(self) -> bool:
        return self.pos in CONTENT_POS


@dataclass(frozen=True, eq=False)
class AnalyzedText:
    text: str
    forms: list[Form]
    starts: Ints
    """Each token's character offset."""
    sentence_bounds: Ints
    """Sentence s is the tokens from bounds[s] up to bounds[s + 1]."""
    digest: str
    translation: str = ""
    dependencies: Mapping[int, tuple[int, str]] = field(default_factory=dict)
    """For a parsed corpus: the offset of each token's head, and its relation."""

    def end(self, token: int) -> int:
        return int(self.starts[token]) + len(self.forms[token].surface)

    def tokens_in(self, start: int, end: int) -> range:
        """The tokens that overlap a span of characters."""
        first, stop = np.searchsorted(self.starts, [start, end]).tolist()
        if first > 0 and start < end and self.end(first - 1) > start:
            first -= 1
        return range(first, stop)

    def sentences_around(self, tokens: range) -> range:
        """The tokens of the sentences that hold these tokens."""
        bounds = self.sentence_bounds
        if not self.forms:
            return range(0)
        first = min(tokens.start, len(self.forms) - 1)
        low, high = np.searchsorted(bounds, [first, max(first, tokens.stop - 1)], side="right")
        return range(bounds[low - 1], bounds[high])
