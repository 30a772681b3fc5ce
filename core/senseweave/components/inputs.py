"""The kinds of component that read files and analyze text."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar

from senseweave.components.base import Component
from senseweave.text.sentences import sentence_spans
from senseweave.text.tokens import Form, Token

if TYPE_CHECKING:
    from senseweave.files.sources import Source
    from senseweave.text.records import Document, Record


class Reader(Component):
    """Reads one file format, as usages or as documents."""

    kind = "reader"
    priority: ClassVar[int] = 0
    """Of the readers that recognize a file, the one with the highest priority reads it."""
    gives_documents: ClassVar[bool] = False

    @abstractmethod
    def recognizes(self, source: Source) -> bool:
        """Judge by `source.suffix` and `source.head`."""

    @abstractmethod
    def read(self, source: Source) -> Iterable[Record] | Iterable[Document]:
        """`Document`s if `gives_documents`, otherwise `Record`s."""


class Analyzer(Component):
    """Splits text into tokens. One that is named after a language's code is that language's default."""

    kind = "analyzer"

    @abstractmethod
    def tokens(self, sentence: str, language: str) -> Iterable[tuple[int, Form]]:
        """Each token's character offset and form, without white space."""

    def sentences(self, text: str, language: str) -> Iterable[tuple[int, int]]:
        """The character span of each sentence."""
        return sentence_spans(text)

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        """The lemmas to look for when a user asks for this word or phrase."""
        return tuple(form.surface.lower() for _, form in self.tokens(word, language))

    def variants(self, word: str, language: str) -> Iterable[str]:
        """Other lemmas that count as this word in a corpus."""
        return ()

    def spellings(self, word: str, language: str) -> Iterable[str]:
        """Other forms that may be this word, tried in a text that is known to hold it."""
        return ()

    def longer_word(self, text: str, start: int, end: int) -> str:
        """The word of which these characters are only a part, such as 運転手 for 手, or else ''."""
        return ""

    def is_telling(self, token: Token) -> bool:
        """Whether the word is worth showing as a collocate."""
        return token.is_content and len(token.lemma) > 2

    def arguments(self, sentence: Sequence[Form], verb: range) -> Iterable[tuple[str, range]]:
        """The case and the tokens of each noun that goes with a verb, in a corpus that has no dependencies."""
        return ()

    def adopt(self, form: Form, language: str) -> Form:
        """Fit a token that came with its corpus to this analyzer's lemmas."""
        return form._replace(lemma=form.lemma.lower())
