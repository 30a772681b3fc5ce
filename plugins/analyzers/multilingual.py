from collections.abc import Iterable
from functools import cache

from senseweave import Analyzer, Component, Form, Token, hookimpl, param
from senseweave.toolkit import analyzer_for, nearest_language

_analyzer = cache(analyzer_for)


class Multilingual(Analyzer):
    """For words of several languages in one run: each sentence goes to its own language's analyzer."""

    name = "mul"
    languages: list[str] = param(["en", "ja"], "The codes of the languages.", min_length=1)

    def tokens(self, sentence: str, language: str) -> Iterable[tuple[int, Form]]:
        own = self._language_of(sentence)
        return _analyzer(own).tokens(sentence, own)

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        own = self._language_of(word)
        return _analyzer(own).lemmas(word, own)

    def spellings(self, word: str, language: str) -> Iterable[str]:
        own = self._language_of(word)
        return _analyzer(own).spellings(word, own)

    def is_telling(self, token: Token) -> bool:
        # One word is too little to tell more than its script, so all analyzers of that script must agree.
        spaced = [language for language in self._languages if language not in ("ja", "zh")]
        judges = spaced if token.lemma.isascii() and spaced else [self._language_of(token.lemma)]
        return all(_analyzer(language).is_telling(token) for language in judges)

    @property
    def _languages(self) -> list[str]:
        return [language for language in self.languages if language != self.name] or ["und"]

    def _language_of(self, text: str) -> str:
        return nearest_language(text, self._languages)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Multilingual]
