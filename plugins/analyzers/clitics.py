"""Pronouns that are written onto the end of a verb, as in dámelo and dirglielo."""

import re
import unicodedata

from .lexicon import listed_lemma

PRONOUNS = {
    "es": re.compile("(?:me|te|se|nos|os|le|les|lo|la|los|las)$"),
    "it": re.compile("(?:mi|ti|si|ci|vi|me|te|se|ce|ve|ne|lo|la|li|le|gli|glie)$"),
}
INFINITIVE = {"es": re.compile("(?:ar|er|ir|ír)$"), "it": re.compile("(?:are|ere|ire|rre)$")}
REFLEXIVE = {"es": (re.compile("(?<=[aeií]r)se$"), ""), "it": (re.compile("(?<=[aei]r)si$"), "e")}
MOST_PRONOUNS = 3


def bare_verb(word: str, lemma: str, language: str) -> str:
    """The lemma without pronouns. `word` is in lower case, and `lemma` is what the lists or their rules made of it."""
    if language not in PRONOUNS:
        return lemma
    pattern, ending = REFLEXIVE[language]
    if pattern.search(lemma) and (verb := _verb(pattern.sub(ending, lemma), language)):
        return verb
    if listed_lemma(word, language) or lemma != word:
        return lemma
    stems = [word]
    for _ in range(MOST_PRONOUNS):
        stems = [stem[:cut] for stem in stems for cut in range(2, len(stem)) if PRONOUNS[language].match(stem, cut)]
        for stem in stems:
            # The pronouns bring a written accent in Spanish, and cost the infinitive its e in Italian.
            for spelling in (stem + "e" if language == "it" and stem.endswith("r") else stem, _unaccented(stem)):
                if verb := _verb(spelling, language):
                    return verb
    return lemma


def _verb(word: str, language: str) -> str | None:
    lemma = listed_lemma(word, language)
    return lemma if lemma and INFINITIVE[language].search(lemma) else None


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).replace("\u0301", ""))
