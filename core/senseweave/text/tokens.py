"""Tokens, and a text that has been split into them."""

import bisect
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Ints, read_only

# "WORD" is the part of speech of every word in a language that has no tagger.
CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "WORD"})
# What treebanks and parsers call the link from a verb to its particle.
PARTICLE_RELATIONS = frozenset({"compound:prt", "prt", "svp"})
# An excerpt has at least this many tokens on each side of the sentence of a usage.
MARGIN = 50
TYPOGRAPHY = str.maketrans({"\u2010": "-", "\u2011": "-", "\u2013": "-", "\u2212": "-", "’": "'", "\u00ad": None})


@lru_cache(maxsize=500_000)
def search_key(word: str) -> str:
    """The same for spellings that differ only in case, width, ligatures, or the kind of hyphen or apostrophe."""
    return unicodedata.normalize("NFKC", word).lower().translate(TYPOGRAPHY)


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
    head: int | None = None
    """The `offset` of its syntactic head. None for the root, and where the sentence is not parsed."""
    relation: str = ""
    """To its head, as the treebank or the parser names it. Empty where the sentence is not parsed."""
    children: tuple[int, ...] = ()
    """The `offset` of each token whose head it is."""

    @property
    def distance(self) -> int:
        return abs(self.offset)

    @property
    def is_content(self) -> bool:
        return self.pos in CONTENT_POS


# With slots, since each of a million usages may have a line as a text of its own.
@dataclass(frozen=True, eq=False, slots=True)
class AnalyzedText:
    text: str
    forms: Sequence[Form]
    starts: Ints
    """Each token's character offset."""
    sentence_bounds: Ints
    """Sentence s is the tokens from bounds[s] up to bounds[s + 1]."""
    digest: str
    translation: str = ""
    dependencies: Mapping[int, tuple[int, str]] = field(default_factory=dict)
    """For a parsed corpus: the offset of each token's head, and its relation."""
    is_tagged: bool = False
    """Whether the tokens came with the corpus, so that no parser is to overrule them."""
    analyze_whole: "Callable[[], AnalyzedText] | None" = None
    """Only for an excerpt, which has all the text, but tokens only for the sentences around some usages."""
    _whole: "AnalyzedText | None" = field(init=False, default=None, repr=False)
    _bounds: tuple[int, ...] = field(init=False, repr=False)
    """`sentence_bounds` again, since a tuple is searched many times as fast as an array."""
    _children: dict[int, list[int]] | None = field(init=False, default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_bounds", tuple(self.sentence_bounds.tolist()))

    @property
    def whole(self) -> "AnalyzedText":
        if self.analyze_whole and not self._whole:
            object.__setattr__(self, "_whole", replace(self.analyze_whole(), translation=self.translation))
        return self._whole or self

    def end(self, token: int) -> int:
        return int(self.starts[token]) + len(self.forms[token].surface)

    def tokens_in(self, start: int, end: int) -> range:
        """The tokens that overlap a span of characters."""
        first, stop = bisect.bisect_left(self.starts, start), bisect.bisect_left(self.starts, end)
        if first > 0 and start < end and self.end(first - 1) > start:
            first -= 1
        return range(first, stop)

    def sentences_around(self, tokens: range) -> range:
        """The tokens of the sentences that hold these tokens."""
        bounds = self._bounds
        if not self.forms:
            return range(0)
        first = min(tokens.start, len(self.forms) - 1)
        low, high = bisect.bisect(bounds, first), bisect.bisect(bounds, max(first, tokens.stop - 1))
        return range(bounds[low - 1], bounds[high])

    def head(self, token: int) -> int | None:
        offset, _ = self.dependencies.get(token, (0, ""))
        return token + offset if offset else None

    def relation(self, token: int) -> str:
        return self.dependencies.get(token, (0, ""))[1]

    def children(self, token: int) -> list[int]:
        children = self._children
        if children is None:
            children = {}
            for child, (offset, _) in sorted(self.dependencies.items()):
                if offset:
                    children.setdefault(child + offset, []).append(child)
            object.__setattr__(self, "_children", children)
        return children.get(token, [])

    def line_bounds(self) -> list[int]:
        """Those of the sentence bounds at which a line of the text begins or ends."""
        inner = self.sentence_bounds[1:-1].tolist()
        breaks = [token for token in inner if "\n" in self.text[self.end(token - 1) : self.starts[token]]]
        return [0, *breaks, len(self.forms)]

    def part(self, tokens: range) -> "AnalyzedText":
        """Some whole sentences, as a text of their own."""
        first, stop = tokens.start, tokens.stop
        low, high = bisect.bisect_left(self._bounds, first), bisect.bisect_left(self._bounds, stop)
        links = self.dependencies
        return AnalyzedText(
            self.text[self.starts[first] : self.end(stop - 1)],
            self.forms[first:stop],
            self.starts[first:stop] - self.starts[first],
            _shared_array(tuple(bound - first for bound in self._bounds[low : high + 1])),
            f"{self.digest} {self.starts[first]} {self.end(stop - 1)}",
            self.translation,
            links and {token - first: links[token] for token in tokens if token in links},
            self.is_tagged,
        )


@lru_cache(maxsize=1024)
def _shared_array(numbers: tuple[int, ...]) -> Ints:
    return read_only(np.array(numbers, dtype=np.int32))
