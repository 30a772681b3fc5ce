from collections.abc import Iterator
from functools import lru_cache

from senseweave import Analyzer, Component, Form, hookimpl

# Marks belong to the word (Devanagari, Arabic). Han and Thai have no spaces, so each character stands alone.
TOKEN = r"(?V1)\p{Han}|\p{Thai}\p{M}*|[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Thai}]]+|\S"
STRESS_MARKS = dict.fromkeys([0x300, 0x301])


class UnicodeWords(Analyzer):
    """For any language: Unicode words, with simplemma's lemmas where it has them.

    There is no tagger, so every word counts as a content word.
    """

    name = "unicode"

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        import regex

        return ((match.start(), _form(match[0], language)) for match in regex.finditer(TOKEN, sentence))

    def spellings(self, word: str, language: str) -> list[str]:
        return [_form(word, language).lemma]


@lru_cache(maxsize=500_000)
def _form(surface: str, language: str) -> Form:
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    word = surface.translate(STRESS_MARKS) or surface
    pos = "WORD" if any(map(str.isalpha, word)) else "NUM" if word[0].isnumeric() else "PUNCT"
    lemma = simplemma.lemmatize(word, language) if pos == "WORD" and language in SUPPORTED_LANGUAGES else word
    # The word as written is its base, so that it is found even where the lemma is wrong.
    return Form(surface, lemma.lower(), word.lower(), pos, pos)


@hookimpl
def register_components() -> list[type[Component]]:
    return [UnicodeWords]
