"""Finding a word among tokens, under its inflections and spellings."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from senseweave.text.analyzer import Analyzer
from senseweave.text.tokens import AnalyzedText, Form, search_key

POS_SUFFIXES = {"n": "NOUN", "v": "VERB", "a": "ADJ", "j": "ADJ", "r": "ADV"}
ALSO_COUNTS = {"NOUN": "PROPN", "VERB": "AUX"}
RESEMBLANCE = 0.72
WIDEST_GAP = 40


def split_pos(word: str) -> tuple[str, str]:
    """("bank", "NOUN") for `bank.n`, and ("bank", "") for `bank`."""
    lemma, dot, suffix = word.rpartition(".")
    return (lemma, POS_SUFFIXES[suffix]) if dot and lemma and suffix in POS_SUFFIXES else (word, "")


@dataclass(frozen=True)
class Target:
    word: str
    pos: str
    patterns: tuple[tuple[str, ...], ...]
    """Sequences of search keys, any of which is the word. `Analyzer.phrases` explains those in brackets."""
    ruled_out: frozenset[str]
    """Parts of speech that the word's spelling excludes."""
    analyzer: Analyzer
    language: str

    @classmethod
    def parse(cls, asked: str, analyzer: Analyzer, language: str, pos: str = "") -> "Target":
        """`pos` replaces any that a suffix such as `.n` gives."""
        word, suffix = split_pos(unicodedata.normalize("NFC", asked.strip()))
        phrase, pos = word.replace("_", " "), pos or suffix
        with analyzer.blamed():
            patterns = [tuple(analyzer.lemmas(phrase, language)), (word,), (phrase,)]
            patterns += [(variant,) for variant in analyzer.variants(phrase, language)]
            patterns += analyzer.phrases(phrase, language)
            ruled_out = frozenset(analyzer.ruled_out(phrase, pos, language))
        keys = dict.fromkeys(tuple(map(search_key, pattern)) for pattern in patterns if pattern)
        return cls(word, pos, tuple(keys), ruled_out, analyzer, language)

    @cached_property
    def spellings(self) -> frozenset[str]:
        """Only tables need these, and an analyzer may have to load its lists for them."""
        with self.analyzer.blamed():
            return frozenset([self.word.lower(), *self.analyzer.spellings(self.word.replace("_", " "), self.language)])

    def is_word(self, form: Form) -> bool:
        """Whether this token is the word all by itself."""
        return self.length_at([form], 0) == 1

    def length_at(self, forms: Sequence[Form], position: int, check_pos: bool = True) -> int:
        """How many tokens the word takes up from this position, with none between them, or 0."""
        for pattern in self.patterns:
            found = forms[position : position + len(pattern)]
            answers = answers_in_phrase if len(pattern) > 1 else _answers_to
            is_there = len(found) == len(pattern) and all(map(answers, found, pattern))
            if is_there and (not check_pos or self._has_pos(found)):
                return len(pattern)
        return 0

    def match(self, text: AnalyzedText, position: int, check_pos: bool = True) -> range:
        """The word's tokens if it begins here, up to any that part it: `gave` of "gave it up". Otherwise none."""
        if length := self.length_at(text.forms, position, check_pos):
            return range(position, position + length)
        form = text.forms[position]
        patterns = [pattern for pattern in self._open_patterns if _answers_to(form, pattern[0])]
        if not patterns or (check_pos and not self._has_pos([form])):
            return range(0)
        around = text.sentences_around(range(position, position + 1))
        for pattern in patterns:
            if _has_words(text.forms[position + 1 : around.stop], pattern[1:]):
                with self.analyzer.blamed():
                    stop = self._follow(pattern, text.part(around), position - around.start)
                if stop is not None:
                    return range(position, around.start + stop)
        return range(0)

    @property
    def is_phrase(self) -> bool:
        """Whether the word is, or may be, several tokens."""
        return any(len(pattern) > 1 for pattern in self.patterns)

    def may_begin(self, form: Form, later: Sequence[Form]) -> bool:
        """Whether this token could open one of the phrases, given the rest of its sentence."""
        if self.length_at([form, *later], 0) > 1:
            return True
        return any(_answers_to(form, keys[0]) and _has_words(later, keys[1:]) for keys in self._open_patterns)

    def locate(self, text: AnalyzedText, tokens: range | None = None) -> tuple[int, int] | None:
        """The word's characters in a text that is said to hold it, by ever looser tests."""
        positions = range(len(text.forms)) if tokens is None else tokens
        if not positions:
            return None
        for check_pos in (True, False):
            for position in positions:
                if found := self.match(text, position, check_pos):
                    return int(text.starts[position]), text.end(found[-1])
        for position in positions:
            form = text.forms[position]
            if form.surface.lower() in self.spellings or form.base.lower() in self.spellings:
                return int(text.starts[position]), text.end(position)
        # In a script with spaces, the word must not be the middle of another: "art" is not in "party".
        edge = "" if unicodedata.east_asian_width(self.word[0]) == "W" else r"(?<![^\W_])"
        literal = re.compile(edge + re.escape(self.word) + edge.replace("<", ""), re.IGNORECASE)
        if match := literal.search(text.text, int(text.starts[positions[0]]), text.end(positions[-1])):
            return match.span()
        return None

    def resembling(self, text: AnalyzedText) -> tuple[int, int] | None:
        """The token spelt most like the word, for forms that the analyzer does not know."""
        word = self.word.lower()

        def likeness(position: int) -> float:
            surface = text.forms[position].surface.lower()
            return max(SequenceMatcher(None, word, surface[:size]).ratio() for size in (len(word) + 1, 40))

        best = max(range(len(text.forms)), key=likeness, default=None)
        if best is None or likeness(best) < RESEMBLANCE:
            return None
        return int(text.starts[best]), text.end(best)

    @cached_property
    def _open_patterns(self) -> list[tuple[str, ...]]:
        return [pattern for pattern in self.patterns if any(map(_is_open, pattern[1:]))]

    def _follow(self, keys: Sequence[str], sentence: AnalyzedText, position: int) -> int | None:
        """Where the target ends, if these keys match from this position."""
        if not keys:
            return position
        key, size = keys[0], len(sentence.forms)
        if not _is_open(key):
            is_there = position < size and answers_in_phrase(sentence.forms[position], key)
            return self._follow(keys[1:], sentence, position + 1) if is_there else None
        for stop in range(position if key.startswith("[") else position + 1, min(position + WIDEST_GAP, size) + 1):
            end = self._follow(keys[1:], sentence, stop)
            if end is not None and self.analyzer.fills(key[1:-1], sentence, range(position, stop), self.language):
                return position if key.startswith("[") else end
        return None

    def _has_pos(self, forms: Sequence[Form]) -> bool:
        if len(forms) == 1 and forms[0].pos in self.ruled_out:
            return False
        return not self.pos or any(form.pos in (self.pos, "WORD", ALSO_COUNTS.get(self.pos)) for form in forms)


def answers_in_phrase(form: Form, key: str) -> bool:
    """A phrase may hold an inflected word, as "rolling stone" does."""
    return _answers_to(form, key) or key == search_key(form.surface)


def _answers_to(form: Form, key: str) -> bool:
    return key == search_key(form.lemma) or key == search_key(form.base)


def _has_words(forms: Sequence[Form], keys: Sequence[str]) -> bool:
    return all(_is_open(key) or any(answers_in_phrase(form, key) for form in forms) for key in keys)


def _is_open(key: str) -> bool:
    return len(key) > 2 and key[0] + key[-1] in ("[]", "<>")
