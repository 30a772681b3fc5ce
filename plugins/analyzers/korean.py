from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any

from senseweave import Component, Form, Token, hookimpl
from senseweave.toolkit import SpecError

from .spacy_parser import ParsedBySpacy

# The longest matching prefix of the Sejong tag decides.
POS = {
    "NN": "NOUN", "NNP": "PROPN", "NR": "NUM", "NP": "PRON", "VV": "VERB", "VA": "ADJ", "VX": "AUX", "VC": "AUX",
    "MM": "DET", "MAG": "ADV", "MAJ": "CCONJ", "IC": "INTJ", "J": "ADP", "E": "PART", "X": "PART", "XR": "ADJ",
    "S": "PUNCT", "SL": "WORD", "SH": "WORD", "SN": "NUM",
}  # fmt: skip
DERIVING = {"XSV": "VERB", "XSA": "ADJ"}
LIGHT_WORDS = {"하다", "있다", "없다", "되다", "것", "수", "등", "때"}


class Korean(ParsedBySpacy):
    """Kiwi's morphemes. Verbs and adjectives have their dictionary form: 먹다 for 먹. It needs the `ko` extra."""

    name = "ko"

    @classmethod
    def missing_library(cls) -> str:
        return "" if find_spec("kiwipiepy") else "In senseweave's folder, run: pip install '.[ko]'"

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        end = 0
        for morpheme in _kiwi().tokenize(sentence):
            # Morphemes that share a syllable, as 가 and 았 do in 갔, leave it to the first.
            start, stop = max(end, morpheme.start), morpheme.start + morpheme.len
            surface, tag = sentence[start:stop], morpheme.tag.partition("-")[0]
            if surface.strip():
                pos = DERIVING.get(tag) or POS.get(tag) or POS.get(tag[:2]) or POS.get(tag[:1], "X")
                lemma = morpheme.form + "다" if tag in DERIVING else morpheme.lemma
                yield start, Form(surface, lemma.lower(), lemma, pos, tag)
                end = stop

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        """공부하다 is 공부 and 하다. A word that Kiwi would read as another, out of context, is taken as it is."""
        lemmas = [form.lemma for _, form in self.tokens(word, language)]
        if len(lemmas) > 1 and lemmas[-1] == "다":
            lemmas.pop()
        return tuple(lemmas) if "".join(lemmas) == "".join(word.lower().split()) else (word.lower(),)

    def is_telling(self, token: Token) -> bool:
        return token.is_content and token.tag not in DERIVING and token.lemma not in LIGHT_WORDS

    def adopt(self, form: Form, language: str) -> Form:
        """Treebanks give a word's morphemes as its lemma, as in 먹+었+다. The first is the one to look for."""
        first = form.lemma.partition("+")[0] or form.lemma
        if (
            form.pos in ("VERB", "ADJ", "AUX")
            and form.tag[:1] in "Vpv"
            and not (first == form.lemma and first[-1] == "다")
        ):
            first += "다"
        return form._replace(lemma=first.lower())


@cache
def _kiwi() -> Any:
    try:
        from kiwipiepy import Kiwi
    except ImportError:
        raise SpecError(f"the analyzer 'ko' is not installed. {Korean.missing_library()}") from None
    return Kiwi(num_workers=1)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Korean]
