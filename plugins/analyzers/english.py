import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache

from senseweave import Component, Form, Token, hookimpl
from senseweave.toolkit import AnalyzedText, search_key

from .addresses import address_around
from .english_cases import english_arguments
from .english_phrases import PARTICLES, english_phrases, fills_slot
from .english_sieve import WordSieve
from .english_tags import dictionary_lemmas, inflections, listed_forms, tag_words, universal_pos
from .hyphens import hyphen_variants
from .spacy_parser import ParsedBySpacy

CLITIC = r"(?:s|re|ve|ll|d|m)\b"
TOKEN = re.compile(
    rf"(?:[A-Za-z]\.){{2,}}|\d+(?:[.,:]\d+)+|[^\W_]{{1,6}}(?=n['’]t\b)|n['’]t\b|['’]{CLITIC}"
    rf"|[^\W_]+(?:['’](?!{CLITIC})[^\W_]+)?|``|''|--+|\.\.+|[^\s_]",
    re.IGNORECASE,
)
HYPHEN_OPTIONAL = re.compile(
    r"(e(?=mail|book|commerce)|co(?=o[pr]|work|auth|found|exist)|non|anti|pre(?=e)|re(?=e))(\w{4,})"
)
OPEN_CLASSES = {"NOUN", "PROPN", "VERB", "ADJ"}
UNINFLECTED = {"NN", "VB", "JJ", "RB"}
AUXILIARIES = {"be", "have", "do"}
LIGHT_WORDS = {
    "also",
    "as",
    "even",
    "here",
    "however",
    "just",
    "more",
    "most",
    "much",
    "now",
    "only",
    "other",
    "so",
    "such",
    "then",
    "there",
    "too",
    "very",
    "well",
}
CONTRACTED = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'ve": "have", "'re": "be", "'m": "be"}


class English(ParsedBySpacy):
    """Penn tags from TextBlob's bundled lexicon, corrected by context, and LemmInflect's lemmas."""

    name = "en"

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        matches = list(TOKEN.finditer(sentence))
        tags = tag_words([match[0].replace("’", "'") for match in matches])
        return ((match.start(), _form(match[0], tag)) for match, tag in zip(matches, tags, strict=True))

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        words = TOKEN.findall(word.lower())
        return tuple(CONTRACTED.get(each, each) for each in words)

    def phrases(self, word: str, language: str) -> Iterator[tuple[str, ...]]:
        yield from english_phrases(word, lambda piece: self.lemmas(piece, language))
        yield from hyphen_variants(self.lemmas(word, language), PARTICLES)
        if prefixed := HYPHEN_OPTIONAL.fullmatch(word.lower()):
            yield prefixed[1], "-", prefixed[2]

    def sieve(self, keys: Collection[str], language: str) -> Callable[[str], bool] | None:
        listed = listed_forms(keys) if keys else set()
        contracted = {word for word, lemma in CONTRACTED.items() if lemma in keys}
        # simplemma's rules for words that it does not list: -s, -cies and -ized.
        guessed = {word for key in keys for word in (key + "s", key[:-1] + "ies", key + "d")}
        return WordSieve({*keys, *map(search_key, listed), *contracted, *guessed})

    def longer_word(self, text: str, start: int, end: int) -> str:
        return address_around(text, start, end)

    def fills(self, name: str, sentence: AnalyzedText, tokens: range, language: str) -> bool:
        return fills_slot(name, sentence, tokens)

    def readings(self, form: Form, language: str) -> list[Form]:
        word = search_key(form.surface)
        if not word.isalpha():
            return []
        readings = [
            Form(form.surface, lemma, lemma, pos, pos)
            for pos, lemmas in dictionary_lemmas(word).items()
            for lemma in lemmas
        ]
        # Almost any word can be made a noun or a verb, and a participle an adjective.
        tags = ("NNS", "VBZ") if word.endswith("s") else ("NN", "VBG" if word.endswith("ing") else "VB")
        if word.endswith("ed"):
            tags = ("JJ", "VBD")
        return readings + [_form(form.surface, tag) for tag in tags] if form.pos in OPEN_CLASSES else readings

    def settled(self, form: Form, parsed: Form, language: str) -> Form:
        if universal_pos(parsed.tag) == universal_pos(form.tag) and parsed.tag[:2] != "NN":
            return form
        return _form(form.surface, parsed.tag) if parsed.tag.isalpha() and form.surface[0].isalpha() else form

    def is_telling(self, token: Token) -> bool:
        return token.is_content and len(token.lemma) > 1 and token.lemma not in LIGHT_WORDS

    def arguments(self, sentence: Sequence[Form], verb: range) -> Iterator[tuple[str, range]]:
        return english_arguments(sentence, verb)

    def spellings(self, word: str, language: str) -> list[str]:
        return inflections(word.lower())


@lru_cache(maxsize=500_000)
def _form(surface: str, tag: str) -> Form:
    word, pos = search_key(surface) or surface, universal_pos(tag)
    lemma = CONTRACTED.get(word) or _lemma(word, tag, pos)
    if lemma == "not":
        pos = "PART"
    elif pos == "VERB" and lemma in AUXILIARIES:
        pos = "AUX"
    return Form(surface, lemma, lemma, pos, tag)


def _lemma(word: str, tag: str, pos: str) -> str:
    if pos not in ("NOUN", "VERB", "ADJ", "ADV") and tag != "NNPS":
        return word
    lemmas = dictionary_lemmas(word).get("NOUN" if pos == "PROPN" else pos)
    if tag in UNINFLECTED and (not lemmas or word in lemmas):
        return word
    import simplemma

    general = str(simplemma.lemmatize(word, "en")).lower()
    if not lemmas:
        return general
    if pos == "NOUN" and word.endswith("ves") and word[:-3] + "f" in lemmas:
        return word[:-3] + "f"
    inflected_from = [lemma for lemma in lemmas if lemma != word] if tag != "VBP" else []
    return general if general in lemmas and general != word else (inflected_from or lemmas)[0]


@hookimpl
def register_components() -> list[type[Component]]:
    return [English]
