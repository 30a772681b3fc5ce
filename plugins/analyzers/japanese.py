import re
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from senseweave import Component, Form, Token, hookimpl
from senseweave.toolkit import CONTENT_POS, search_key

from .japanese_cases import japanese_arguments
from .japanese_tags import universal_pos
from .spacy_parser import ParsedBySpacy

TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
LIGHT_WORDS = {
    "こと",
    "事",
    "物",
    "もの",
    "言う",
    "為",
    "ため",
    "様",
    "よう",
    "時",
    "とき",
    "所",
    "因る",
    "よる",
    "おく",
    "つく",
}
COMMON_NOUN = "名詞-普通名詞-一般"
OBJECT = "物を"  # put before a word, it makes Sudachi expect a verb
IN_JAPANESE_SCRIPT = re.compile("[ぁ-ゖァ-ヺー々\u3400-\u9fff]+")
# Radicals and soft hyphens, which Sudachi leaves as they are, but a search does not.
KEPT_APART = re.compile("[\u2e80-\u2fdf\u00ad]")
PIECE, OVERLAP = 2000, 200  # Sudachi refuses long texts
_threads = threading.local()


class Japanese(ParsedBySpacy):
    """Sudachi's short units, which are UniDic's. The lemma is the normalized form: 入れる for いれ."""

    name = "ja"

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        known = _known_forms
        if len(known) > 500_000:
            known.clear()
        for morpheme in _morphemes(sentence):
            surface = morpheme.raw_surface()
            if (form := known.get(key := (morpheme.word_id(), surface))) is None:
                form = known[key] = _form(morpheme)
            if surface and not surface.isspace():
                yield morpheme.begin(), form

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        # Alone, いれる is taken for a form of 居る. After an object it is 入れる, which is read the same.
        for frame in ("", OBJECT):
            morphemes = [morpheme for morpheme in _morphemes(frame + word) if morpheme.begin() >= len(frame)]
            lemmas = tuple(_form(morpheme).lemma for morpheme in morphemes if morpheme.surface().strip())
            covers_word = "".join(morpheme.surface() for morpheme in morphemes) == word
            if covers_word and _reading("".join(lemmas)) == _reading(word):
                return lemmas
        return tuple(form.base.lower() for _, form in self.tokens(word, language))

    def variants(self, word: str, language: str) -> list[str]:
        """A verb in kana that Sudachi leaves so, because several kanji could write it: かける for 掛ける."""
        kana = _reading(word).translate(TO_HIRAGANA)
        forms = [form for _, form in self.tokens(OBJECT + kana, language)][2:]
        inflects = word[-1] == kana[-1] and [form.pos for form in forms] in (["VERB"], ["ADJ"])
        return [kana] if inflects and forms[0].lemma == kana else []

    def sieve(self, keys: Collection[str], language: str) -> Callable[[str], bool] | None:
        """Any word may be written with kanji or kana of other words, so all of Sudachi's dictionary is gone through."""
        if not all(map(IN_JAPANESE_SCRIPT.fullmatch, keys)):
            return None
        spellings = set(map(_as_sudachi_reads, keys))
        for entry in _dictionary().entries() if keys else ():
            if entry.normalized_form() in keys or entry.dictionary_form() in keys:
                spellings.add(_as_sudachi_reads(entry.raw_surface()))
        shortest = [one for one in spellings if not any(other in one for other in spellings - {one})]
        return partial(_holds_any, re.compile("|".join(map(re.escape, sorted(shortest)))))

    def spellings(self, word: str, language: str) -> list[str]:
        reading = _reading(word)
        return [reading, reading.translate(TO_HIRAGANA)]

    def longer_word(self, text: str, start: int, end: int) -> str:
        # Sudachi's middle units keep 思い切る whole, but still split 株式市場.
        first = max(0, start - 20)
        for unit in _morphemes(text[first : end + 20], "B"):
            span = first + unit.begin(), first + unit.end()
            if span[0] <= start and end <= span[1] and span != (start, end) and not unit.is_oov():
                return str(unit.dictionary_form())
        return ""

    def is_telling(self, token: Token) -> bool:
        return (
            token.is_content
            and "非自立" not in token.tag
            and token.lemma not in LIGHT_WORDS
            and not token.lemma.isdigit()
        )

    def arguments(self, sentence: Sequence[Form], verb: range) -> Iterator[tuple[str, range]]:
        return japanese_arguments(sentence, verb)

    def adopt(self, form: Form, language: str) -> Form:
        return form._replace(lemma=_lemma_of(form.base) if form.pos in CONTENT_POS else form.lemma)


_known_forms: dict[tuple[int, str], Form] = {}


def _morphemes(text: str, units: str = "A") -> Any:
    if not hasattr(_threads, "tokenizers"):
        _threads.tokenizers = {mode: _dictionary().tokenizer(mode) for mode in "AB"}
    return _threads.tokenizers[units].tokenize(text)


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary()


def _holds_any(spellings: re.Pattern[str], text: str) -> bool:
    pieces = (text[start : start + PIECE + OVERLAP] for start in range(0, len(text), PIECE))
    return any(spellings.search(_as_sudachi_reads(piece)) for piece in pieces)


def _as_sudachi_reads(text: str) -> str:
    """In lower case and one width, and without a reading in brackets, as in 積(つ)む."""
    if not hasattr(_threads, "normalizer"):
        _threads.normalizer = _dictionary().text_normalizer()
    read: str = _threads.normalizer.normalize(text)
    return KEPT_APART.sub(lambda match: search_key(match[0]), read)


def _form(morpheme: Any) -> Form:
    tag = "-".join(level for level in morpheme.part_of_speech()[:4] if level != "*")
    if tag.startswith("形容詞") and _is_verb_stem(morpheme.dictionary_form()):
        return Form(morpheme.raw_surface(), morpheme.dictionary_form(), morpheme.dictionary_form(), "NOUN", COMMON_NOUN)
    return Form(
        morpheme.raw_surface(), morpheme.normalized_form().lower(), morpheme.dictionary_form(), universal_pos(tag), tag
    )


def _is_verb_stem(base: str) -> bool:
    """Sudachi takes the 甘え of 甘え上手 for slang for 甘い, as 高え is for 高い. Nearly always it is from 甘える."""
    if not re.fullmatch("[一-龥]+[えけげせてねべめれ]", base):
        return False
    return [morpheme.part_of_speech()[0] for morpheme in _morphemes(base + "る")] == ["動詞"]


def _reading(text: str) -> str:
    return "".join(morpheme.reading_form() for morpheme in _morphemes(text))


@lru_cache(maxsize=200_000)
def _lemma_of(base: str) -> str:
    lemmas = Japanese().lemmas(base[:200], "ja")
    return lemmas[0] if len(lemmas) == 1 else base.lower()


@hookimpl
def register_components() -> list[type[Component]]:
    return [Japanese]
