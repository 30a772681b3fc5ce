import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from importlib.util import find_spec

from senseweave import Component, Form, Token, hookimpl
from senseweave.toolkit import SpecError, search_key

from .spacy_parser import ParsedBySpacy

# The longest matching prefix of jieba's tag decides. Set phrases (i, l) are mostly predicates.
POS = {
    "n": "NOUN", "nr": "PROPN", "ns": "PROPN", "nt": "PROPN", "nz": "PROPN", "vn": "WORD", "an": "WORD", "v": "VERB",
    "a": "ADJ", "b": "ADJ", "z": "ADJ", "d": "ADV", "i": "WORD", "l": "WORD", "j": "NOUN", "s": "NOUN", "t": "NOUN",
    "f": "ADP", "p": "ADP", "c": "CCONJ", "m": "NUM", "q": "PART", "r": "PRON", "u": "PART", "y": "PART",
    "e": "INTJ", "o": "INTJ", "en": "WORD",
}  # fmt: skip
HAN = re.compile("[\u3400-\u9fff]+")
LIGHT_WORDS = set("是有在不也都就很还又要会能说来去")


class Chinese(ParsedBySpacy):
    """jieba's words, each with its commonest part of speech. It needs the `zh` extra."""

    name = "zh"

    @classmethod
    def missing_library(cls) -> str:
        return "" if find_spec("rjieba") else "In senseweave's folder, run: pip install '.[zh]'"

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        try:
            import rjieba
        except ImportError:
            raise SpecError(f"the analyzer 'zh' is not installed. {self.missing_library()}") from None
        start = 0
        # Its guesses at unknown words glue a word of one character to its neighbour, as in 我花.
        for surface, tag in rjieba.tag(sentence, hmm=False):
            if not surface.isspace():
                yield start, _form(surface, tag)
            start += len(surface)

    def sieve(self, keys: Collection[str], language: str) -> Callable[[str], bool] | None:
        """A word is its own lemma. But a pipeline is shown words that only begin alike, too."""
        is_plain = all(HAN.fullmatch(key) for key in keys) and self.parser(language) is None
        return partial(_holds_any, tuple(keys)) if is_plain else None

    def is_telling(self, token: Token) -> bool:
        return token.is_content and token.lemma not in LIGHT_WORDS


def _holds_any(keys: tuple[str, ...], text: str) -> bool:
    folded = search_key.__wrapped__(text)  # whole texts are not worth remembering
    return any(key in folded for key in keys)


@lru_cache(maxsize=500_000)
def _form(surface: str, tag: str) -> Form:
    unknown = "WORD" if any(map(str.isalpha, surface)) else "NUM" if surface[0].isdigit() else "PUNCT"
    return Form(surface, surface.lower(), surface, POS.get(tag[:2]) or POS.get(tag[:1], unknown), tag)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Chinese]
