"""One occurrence of a word, as a method sees it: with no id, gold sense or extra column."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from senseweave.base.fingerprint import digest
from senseweave.text.tokens import CONTENT_POS, MARGIN, AnalyzedText, Token


@lru_cache(maxsize=4096)
def _shared(token: Token) -> Token:
    """One copy for all the usages whose targets are alike."""
    return token


@dataclass(frozen=True, eq=False, slots=True)
class Usage:
    word: str
    """The word that was asked for, without a suffix such as `.n`."""
    language: str
    analyzed: AnalyzedText
    start: int
    end: int
    translation: str = ""
    enclosing: AnalyzedText | None = None
    """The usage's document, where that is known but the text could not be placed in it.

    Or its passage, where the text is a file too long to count as one document.
    """
    span: range = field(init=False)
    """The positions of the target's tokens. Empty if the word was not found in the text."""
    key: str = field(init=False)
    """A digest of everything that a method can see. Usages are put in this order."""
    _target: Token | None = field(init=False, default=None, repr=False)

    def __post_init__(self) -> None:
        document = self.enclosing and self.enclosing.digest
        key = digest(self.word, self.language, self.analyzed.digest, self.start, self.end, self.translation, document)
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "span", self.analyzed.tokens_in(self.start, self.end))

    @property
    def text(self) -> str:
        """All the text around the target, which is text[start:end]."""
        return self.analyzed.text

    @property
    def target(self) -> Token:
        """The target's first content word, with the surface of the whole target."""
        target = self._target or _shared(self._find_target())
        object.__setattr__(self, "_target", target)
        return target

    def _find_target(self) -> Token:
        forms = self.analyzed.forms[self.span.start : self.span.stop]
        head = next((form for form in forms if form.pos in CONTENT_POS), forms[0] if forms else None)
        if head is None:
            return Token("", self.word, self.word, "X", "X", 0)
        return Token(self.text[self.start : self.end], *head[1:], 0, *self._links(self._syntactic_core))

    @property
    def is_parsed(self) -> bool:
        """Whether the tokens of the target's sentence have `head`, `relation` and `children`."""
        return any(position in self.analyzed.dependencies for position in self.span)

    def reaching(self, window: float) -> "Usage":
        """The same usage, with `analyzed` sure to have its text's tokens as far as `window` from the target."""
        is_short = window > MARGIN and self.analyzed.analyze_whole
        return replace(self, analyzed=self.analyzed.whole) if is_short else self

    def token(self, offset: int) -> Token:
        """The token at an offset, such as another's `head`. At 0 is the target."""
        if offset == 0:
            return self.target
        if (wider := self.reaching(abs(offset))) is not self:
            return wider.token(offset)
        position = self.span.start + offset if offset < 0 else self.span.stop - 1 + offset
        if not 0 <= position < len(self.analyzed.forms):
            raise IndexError(f"the text has no token at offset {offset}")
        return Token(*self.analyzed.forms[position], offset, *self._links(position))

    def context(self, window: int) -> list[Token]:
        """Up to `window` tokens on each side, across sentences, without the target."""
        usage = self.reaching(window)
        return usage._tokens(range(max(0, usage.span.start - window), usage.span.stop + window))

    def content_words(self, window: int) -> list[Token]:
        """The nouns, verbs, adjectives and adverbs of `context(window)`."""
        return [token for token in self.context(window) if token.is_content]

    def bag(self, window: int, weight: Callable[[Token], float] = lambda token: 1.0) -> dict[str, float]:
        """The total weight of each lemma in `content_words(window)`."""
        totals: dict[str, float] = {}
        for token in self.content_words(window):
            totals[token.lemma] = totals.get(token.lemma, 0.0) + weight(token)
        return totals

    @property
    def sentence(self) -> list[Token]:
        """The tokens of the target's sentence, without the target."""
        return self._tokens(self.analyzed.sentences_around(self.span))

    @property
    def sentence_span(self) -> tuple[int, int]:
        """The characters of the target's sentence."""
        return self._characters(self.analyzed.sentences_around(self.span))

    def passage(self, window: int) -> tuple[str, str, str]:
        """The text of `window` tokens before the target, the target, and as many after it, on one line."""
        low, high = self.reach(window)
        if not self.span:
            return (
                "",
                self.word,
                " "
                + self.text[: self._characters(range(min(2 * window, len(self.analyzed.forms))))[1]].replace("\n", " "),
            )
        left, right = self.text[low : self.start], self.text[self.end : high]
        return left.replace("\n", " "), self.text[self.start : self.end], right.replace("\n", " ")

    def reach(self, window: int) -> tuple[int, int]:
        """The characters from `window` tokens before the target to as many after it."""
        usage = self.reaching(window)
        return usage._characters(
            range(max(0, usage.span.start - window), min(usage.span.stop + window, len(usage.analyzed.forms)))
        )

    @property
    def document(self) -> Counter[str]:
        """How often each content lemma occurs in the usage's document, the target included."""
        forms = (self.enclosing or self.reaching(math.inf).analyzed).forms
        return Counter(form.lemma for form in forms if form.pos in CONTENT_POS)

    def _characters(self, tokens: range) -> tuple[int, int]:
        if not tokens:
            return self.start, self.end
        return min(int(self.analyzed.starts[tokens.start]), self.start), max(
            self.analyzed.end(tokens.stop - 1), self.end
        )

    def _tokens(self, positions: range) -> list[Token]:
        forms, first, stop = self.analyzed.forms, self.span.start, self.span.stop
        before = enumerate(forms[positions.start : first], positions.start - first)
        after = enumerate(forms[stop : positions.stop], 1)
        # Views ask for millions of these, and this is twice as quick as calling the class.
        tokens = [
            tuple.__new__(Token, (*form, offset, None, "", ())) for side in (before, after) for offset, form in side
        ]
        return [self.token(token.offset) for token in tokens] if self.analyzed.dependencies else tokens

    @property
    def _syntactic_core(self) -> int:
        """The target's token whose head lies outside it."""
        if len(self.span) == 1 or not self.analyzed.dependencies:
            return self.span.start
        return next((token for token in self.span if self._head_offset(token) != 0), self.span.start)

    def _links(self, position: int) -> tuple[int | None, str, tuple[int, ...]]:
        if position not in self.analyzed.dependencies:
            return None, "", ()
        own = self.span if position in self.span else [position]
        children = {self._offset(child) for token in own for child in self.analyzed.children(token)}
        children.discard(self._offset(position))
        return self._head_offset(position), self.analyzed.relation(position), tuple(sorted(children))

    def _head_offset(self, position: int) -> int | None:
        head = self.analyzed.head(position)
        return None if head is None else self._offset(head)

    def _offset(self, position: int) -> int:
        return min(0, position - self.span.start) + max(0, position - self.span.stop + 1)
