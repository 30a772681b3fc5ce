"""Finding a word among tokens, under its inflections and spellings."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from senseweave.text.analyzer import Analyzer
from senseweave.text.tokens import AnalyzedText, Form

POS_SUFFIXES = {"n": "NOUN", "v": "VERB", "a": "ADJ", "j": "ADJ", "r": "ADV"}
RESEMBLANCE = 0.72


def split_pos(word: str) -> tuple[str, str]:
    """("bank", "NOUN") for `bank.n`, and ("bank", "") for `bank`."""
    lemma, dot, suffix = word.rpartition(".")
    return (lemma, POS_SUFFIXES[suffix]) if dot and lemma and suffix in POS_SUFFIXES else (word, "")


@dataclass(frozen=True)
class Target:
    word: str
    pos: str
    patterns: tuple[tuple[str, ...], ...]
    """Sequences of lemmas or dictionary forms, any of which is the word."""
    spellings: frozenset[str]

    @classmethod
    def parse(cls, asked: str, analyzer: Analyzer, language: str) -> "Target":
        word, pos = split_pos(unicodedata.normalize("NFC", asked.strip()))
        phrase = word.replace("_", " ")
        with analyzer.blamed():
            patterns = [tuple(analyzer.lemmas(phrase, language)), (word.lower(),)]
            patterns += [(variant,) for variant in analyzer.variants(phrase, language)]
            spellings = frozenset([word.lower(), *analyzer.spellings(phrase, language)])
        return cls(word, pos, tuple(dict.fromkeys(filter(None, patterns))), spellings)

    def length_at(self, forms: Sequence[Form], position: int, check_pos: bool = True) -> int:
        """How many tokens the word takes up from this position, or 0 if it is not there."""
        for pattern in self.patterns:
            found = forms[position : position + len(pattern)]
            is_there = len(found) == len(pattern) and all(map(_answers_to, found, pattern))
            if is_there and (not (check_pos and self.pos) or any(_has_pos(form, self.pos) for form in found)):
                return len(pattern)
        return 0

    def locate(self, text: AnalyzedText, tokens: range | None = None) -> tuple[int, int] | None:
        """The word's characters in a text that is said to hold it, by ever looser tests."""
        positions = range(len(text.forms)) if tokens is None else tokens
        if not positions:
            return None
        for check_pos in (True, False):
            for position in positions:
                if length := self.length_at(text.forms, position, check_pos):
                    return int(text.starts[position]), text.end(position + length - 1)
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


def _answers_to(form: Form, key: str) -> bool:
    return key == form.lemma or key == form.base.lower()


def _has_pos(form: Form, pos: str) -> bool:
    return form.pos in (pos, "WORD") or (pos, form.pos) in (("NOUN", "PROPN"), ("VERB", "AUX"))
