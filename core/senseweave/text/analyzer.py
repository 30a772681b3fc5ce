"""The kind of plugin that splits text into tokens."""

import logging
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from senseweave.base.feedback import log
from senseweave.components.component import Component
from senseweave.components.registry import registry
from senseweave.text.sentences import sentence_spans
from senseweave.text.tokens import PARTICLE_RELATIONS, AnalyzedText, Form, Token


class Parser(NamedTuple):
    """The slow model behind `Analyzer.parse`."""

    name: str
    """With its version, since parses are cached under it."""
    max_sentences: int = 5000
    """How many sentences it may be given to find one word."""


class Analyzer(Component):
    """Splits text into tokens. One that is named after a language's code is that language's default."""

    kind = "analyzer"

    @classmethod
    def missing_library(cls) -> str:
        """What to install before this analyzer can run, or ''. Until then it is no language's default."""
        return ""

    @abstractmethod
    def tokens(self, sentence: str, language: str) -> Iterable[tuple[int, Form]]:
        """Each token's character offset and form, without white space."""

    def sentences(self, text: str, language: str) -> Iterable[tuple[int, int]]:
        """The character span of each sentence."""
        return sentence_spans(text)

    def lemmas(self, word: str, language: str) -> tuple[str, ...]:
        """The lemmas to look for when a user asks for this word or phrase."""
        return tuple(form.surface.lower() for _, form in self.tokens(word, language))

    def variants(self, word: str, language: str) -> Iterable[str]:
        """Other lemmas that count as this word in a corpus."""
        return ()

    def phrases(self, word: str, language: str) -> Iterable[tuple[str, ...]]:
        """Other sequences of lemmas that count as this word.

        `[name]` stands for any tokens that come between its parts, and `<name>` for tokens that are one of them.
        """
        lemmas = self.lemmas(word, language)
        return [(lemmas[0], "[particle]", lemmas[1])] if len(lemmas) == 2 else []

    def fills(self, name: str, sentence: AnalyzedText, tokens: range, language: str) -> bool:
        """Whether these tokens may stand where one of `phrases` has `[name]` or `<name>`."""
        return sentence.head(tokens.stop) == tokens.start - 1 and sentence.relation(tokens.stop) in PARTICLE_RELATIONS

    def sieve(self, keys: Collection[str], language: str) -> Callable[[str], bool] | None:
        """A quick test of a raw document or sentence, with which a large corpus is searched before it has an index.

        It must pass any text with a token whose lemma, base or surface has one of these search keys, be that after
        `tokens`, `readings` or `parse`. None, if that cannot be promised for them, has the whole corpus analyzed.
        """
        return None

    def ruled_out(self, word: str, pos: str, language: str) -> Iterable[str]:
        """The parts of speech that a word spelt so cannot have. `pos` is the one that was asked for, or ''."""
        return ()

    def spellings(self, word: str, language: str) -> Iterable[str]:
        """Other forms that may be this word, tried in a text that is known to hold it."""
        return ()

    def longer_word(self, text: str, start: int, end: int) -> str:
        """The word of which these characters are only a part, such as 運転手 for 手, or else ''."""
        return ""

    def separated_word(self, text: AnalyzedText, token: int, language: str) -> str:
        """The word that this token makes with a part that stands elsewhere, such as anfangen for fängt, or ''."""
        return ""

    def readings(self, form: Form, language: str) -> Iterable[Form]:
        """What else a token spelt so may be. `parse` is asked only where that matters, or where `pos` is WORD."""
        return ()

    def parser(self, language: str) -> Parser | None:
        """None if there is nothing behind `parse`."""
        return None

    def parse(self, sentences: Sequence[AnalyzedText], language: str) -> Iterable[AnalyzedText]:
        """Each sentence with the same tokens, but with corrected `forms` and with `dependencies`."""
        return sentences

    def advice(self, language: str) -> str:
        """What a search of raw text may miss, and what to install for it, or ''."""
        return ""

    def is_telling(self, token: Token) -> bool:
        """Whether the word is worth showing as a collocate."""
        return token.is_content and len(token.lemma) > 2

    def arguments(self, sentence: Sequence[Form], verb: range) -> Iterable[tuple[str, range]]:
        """The case and the tokens of each noun that goes with a verb, in a corpus that has no dependencies."""
        return ()

    def adopt(self, form: Form, language: str) -> Form:
        """Fit a token that came with its corpus to this analyzer's lemmas."""
        return form._replace(lemma=form.lemma.lower())


def analyzer_for(language: str) -> Analyzer:
    has_own = language in registry().names(Analyzer) and not missing_library(language)
    return registry().get(Analyzer, language if has_own else "unicode")()


def missing_library(language: str) -> str:
    """What to install for the language's own analyzer, if there is one that cannot run."""
    return registry().get(Analyzer, language).missing_library() if language in registry().names(Analyzer) else ""


def advise(analyzer: Analyzer, language: str) -> None:
    """Say what a search may miss and what to install for it, once in a process."""
    if missing := missing_library(language):
        _say_once(
            logging.WARNING, f"The analyzer for '{language}' is not installed, so words will be missed. {missing}"
        )
        return
    with analyzer.blamed():
        advice = analyzer.advice(language)
    if advice:
        _say_once(logging.INFO, advice)


@cache
def _say_once(level: int, message: str) -> None:
    log.log(level, "%s", message)
