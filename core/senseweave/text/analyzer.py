"""The kind of plugin that splits text into tokens."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from senseweave.components.component import Component
from senseweave.components.registry import registry
from senseweave.text.sentences import sentence_spans
from senseweave.text.tokens import Form, Token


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


def analyzer_for(language: str) -> Analyzer:
    name = language if language in registry().names(Analyzer) else "unicode"
    return registry().get(Analyzer, name)()
