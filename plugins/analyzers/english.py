import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from senseweave import Analyzer, Component, Form, Token, hookimpl

from .english_cases import english_arguments
from .english_tags import dictionary_lemmas, tag_words, universal_pos

CLITIC = r"(?:s|re|ve|ll|d|m)\b"
TOKEN = re.compile(
    rf"(?:[A-Za-z]\.){{2,}}|\d+(?:[.,:]\d+)+|[^\W_]{{1,6}}(?=n['’]t\b)|n['’]t\b|['’]{CLITIC}"
    rf"|[^\W_]+(?:['’](?!{CLITIC})[^\W_]+)?|``|''|--+|\.\.+|[^\s_]",
    re.IGNORECASE,
)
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


class English(Analyzer):
    """Penn tags from TextBlob's bundled lexicon, corrected by context, and LemmInflect's lemmas."""

    name = "en"

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        matches = list(TOKEN.finditer(sentence))
        tags = tag_words([match[0].replace("’", "'") for match in matches])
        return ((match.start(), _form(match[0], tag)) for match, tag in zip(matches, tags, strict=True))

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        words = TOKEN.findall(word.lower())
        return tuple(CONTRACTED.get(each, each) for each in words)

    def is_telling(self, token: Token) -> bool:
        return token.is_content and len(token.lemma) > 1 and token.lemma not in LIGHT_WORDS

    def arguments(self, sentence: Sequence[Form], verb: range) -> Iterator[tuple[str, range]]:
        return english_arguments(sentence, verb)

    def spellings(self, word: str, language: str) -> list[str]:
        from lemminflect import getAllInflections

        return [form for forms in getAllInflections(word.lower()).values() for form in forms]


@lru_cache(maxsize=500_000)
def _form(surface: str, tag: str) -> Form:
    word, pos = surface.lower().replace("’", "'"), universal_pos(tag)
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
