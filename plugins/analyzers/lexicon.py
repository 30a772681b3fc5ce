"""simplemma's lists of word forms, under the language codes that users and the identifier give."""

import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

LISTS = {"no": ("nb", "nn"), "hr": ("hbs",), "bs": ("hbs",), "sr": ("hbs",), "sh": ("hbs",), "cnr": ("hbs",)}
DOTTED_AND_DOTLESS = ("tr", "az", "crh")
STRESS_MARKS = dict.fromkeys([0x300, 0x301])
# Spellings between which both writers and the lists waver.
SAME_LETTERS = {"de": {ord("ß"): "ss"}, "ru": {ord("ё"): "е"}, "ro": {ord("ş"): "ș", ord("ţ"): "ț"}}


def lowered(word: str, language: str) -> str:
    if language in DOTTED_AND_DOTLESS:
        word = word.replace("I", "ı").replace("İ", "i")
    return word.lower()


def plain(word: str) -> str:
    """Without stress marks or ligatures."""
    return unicodedata.normalize("NFKC", word.translate(STRESS_MARKS) or word)


def lemma_key(lemma: str, language: str) -> str:
    return lowered(plain(lemma), language).translate(SAME_LETTERS.get(language, {}))


@cache
def lists_for(language: str) -> tuple[str, ...]:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return tuple(code for code in LISTS.get(language, (language,)) if code in SUPPORTED_LANGUAGES)


def guessed_lemma(word: str, language: str) -> str:
    """From the lists, in either case, or else by simplemma's rules."""
    import simplemma

    return str(simplemma.lemmatize(word, lists_for(language))) if lists_for(language) and word.strip() else word


@lru_cache(maxsize=500_000)
def listed_lemma(word: str, language: str) -> str | None:
    """For exactly this spelling and case."""
    return next((found for forms in _forms(language) if (found := forms.get(word))), None)


def is_headword(word: str, language: str) -> bool:
    """Whether some form has this lemma, in whatever case."""
    return lemma_key(word, language) in _headwords(language)


@cache
def _headwords(language: str) -> frozenset[str]:
    lemmas = {lemma for forms in _forms(language) for lemma in forms.values()}
    return frozenset(lemma_key(lemma, language) for lemma in lemmas)


@cache
def _forms(language: str) -> list[Mapping[str, str]]:
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    return [DEFAULT_DICTIONARY_FACTORY.get_dictionary(code) for code in lists_for(language)]
