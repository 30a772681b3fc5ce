from collections.abc import Iterator
from functools import lru_cache

from senseweave import Component, Form, hookimpl
from senseweave.toolkit import AnalyzedText

from .addresses import address_around
from .clitics import bare_verb
from .hyphens import hyphen_variants
from .lexicon import DOTTED_AND_DOTLESS, guessed_lemma, is_headword, lemma_key, lists_for, lowered, plain
from .separable_verbs import PARTICLES, particle_of, splits
from .spacy_parser import ParsedBySpacy

# Marks belong to the word (Devanagari, Arabic). Han and Thai have no spaces, so each character stands alone.
TOKEN = r"(?V1)\p{Han}|\p{Thai}\p{M}*|[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Thai}]]+|\S"
GREEK_ACCENTS = str.maketrans("άέήίόύώ", "αεηιουω")
SEPARATED = "separated"


class UnicodeWords(ParsedBySpacy):
    """For any language: Unicode words, with simplemma's lemmas where it has them.

    There is no tagger, so every word counts as a content word.
    """

    name = "unicode"

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        return ((start, word_form(surface, language)) for start, surface in unicode_words(sentence))

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        return tuple(lemma_key(surface, language) for _, surface in unicode_words(word))

    def variants(self, word: str, language: str) -> list[str]:
        key = lemma_key(word, language)
        if language == "el":  # capitals are written without accents
            return [key.translate(GREEK_ACCENTS)]
        # Tokens have no pronouns in their lemmas, so levantarse is looked for as levantar.
        return [bare_verb(key, key, language)] if key.endswith(("se", "si")) else []

    def phrases(self, word: str, language: str) -> Iterator[tuple[str, ...]]:
        yield from super().phrases(word, language)
        yield from hyphen_variants(self.lemmas(word, language))
        for verb, particle in splits(word, language):
            yield verb, f"[{SEPARATED}]", particle

    def longer_word(self, text: str, start: int, end: int) -> str:
        return address_around(text, start, end)

    def fills(self, name: str, sentence: AnalyzedText, tokens: range, language: str) -> bool:
        if name == SEPARATED:
            return particle_of(sentence, tokens.start - 1, language) == tokens.stop
        return super().fills(name, sentence, tokens, language)

    def separated_word(self, text: AnalyzedText, token: int, language: str) -> str:
        particle = particle_of(text, token, language) if language in PARTICLES else None
        if particle is None:
            return ""
        prefix, lemma = text.forms[particle].surface.lower(), text.forms[token].lemma
        # Some treebanks give the verb the lemma of the whole.
        return "" if (lemma.removeprefix(prefix), prefix) in splits(lemma, language) else prefix + lemma

    def spellings(self, word: str, language: str) -> list[str]:
        return [word_form(word, language).lemma]

    def adopt(self, form: Form, language: str) -> Form:
        return form._replace(lemma=lemma_key(form.lemma, language))

    def settled(self, form: Form, parsed: Form, language: str) -> Form:
        """A pipeline may make up a lemma, so one that the lists do not know gives way to theirs."""
        if form.pos != "WORD":
            return form
        lemma = lemma_key(parsed.base, language)
        lemma = bare_verb(lemma, lemma, language) if parsed.pos in ("VERB", "AUX") else lemma
        if is_headword(form.lemma, language) and not is_headword(lemma, language):
            lemma = form.lemma
        return Form(form.surface, lemma, lemma if parsed.pos in ("VERB", "AUX") else form.base, parsed.pos, parsed.tag)

    def advice(self, language: str) -> str:
        if lists_for(language) or self.parser(language):
            return super().advice(language)
        return (
            f"No inflections are known for '{language}', so a word is found only as you spell it. "
            "Ask for each form, or give a lemmatized corpus in CoNLL-U."
        )


def unicode_words(text: str) -> Iterator[tuple[int, str]]:
    import regex

    return ((match.start(), match[0]) for match in regex.finditer(TOKEN, text))


@lru_cache(maxsize=500_000)
def word_form(surface: str, language: str) -> Form:
    word = plain(surface)
    pos = "WORD" if any(map(str.isalpha, surface)) else "NUM" if surface[0].isnumeric() else "PUNCT"
    lemma = lower = lowered(word, language)
    if pos == "WORD":
        # simplemma lowers a word as if it were English, and only its first letter counts for it.
        spelling = lower if language in DOTTED_AND_DOTLESS or word.isupper() else word
        lemma = bare_verb(lower, lemma_key(guessed_lemma(spelling, language), language), language)
    # The word as written is its base, so that it is found even where the lemma is wrong.
    return Form(surface, lemma, lower, pos, pos)


@hookimpl
def register_components() -> list[type[Component]]:
    return [UnicodeWords]
