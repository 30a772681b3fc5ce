"""The forms of a corpus at which some words may begin, and those that only a parser can decide."""

import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from senseweave.base.arrays import Arrays, pack_json, unpack_json
from senseweave.base.cache import Cache
from senseweave.text.corpus import Corpus
from senseweave.text.targets import Target, answers_in_phrase
from senseweave.text.tokens import AnalyzedText, Form, search_key

# Where there is no tagger, a token may be a form of any word that it matches but for so many last letters.
ENDING = 3
SHORTEST_STEM = 3


class Candidates:
    """All targets have the same analyzer and language."""

    def __init__(self, corpus: Corpus, targets: Mapping[str, Target], cache: Cache | None) -> None:
        self._corpus, self._targets, self._cache = corpus, targets, cache
        self._model = next(iter(targets.values()), None)
        self.parser = None
        if self._model and not all(entry.is_tagged for entry in corpus.entries):
            with self._model.analyzer.blamed():
                self.parser = self._model.analyzer.parser(self._model.language)
        self.words: dict[int, list[str]] = defaultdict(list)
        """The words that may begin at each form."""
        self.doubtful: dict[int, list[str]] = defaultdict(list)
        """Those of them that a parse may change."""
        self._always_in_doubt: set[tuple[str, int]] = set()
        for word, target in sorted(targets.items()):
            for form in sorted({form for pattern in target.patterns for form in self._forms_of(pattern)}):
                self.words[form].append(word)
                if self.parser and self._is_ambiguous(target, corpus.table[form]):
                    self._always_in_doubt.add((word, form))
                if self.parser and ((word, form) in self._always_in_doubt or target.is_phrase):
                    self.doubtful[form].append(word)

    def is_in_doubt(self, word: str, form: int, text: AnalyzedText, position: int) -> bool:
        if (word, form) in self._always_in_doubt:
            return True
        target, readings = self._targets[word], self._readings(text.forms[position])
        if target.length_at(text.forms, position):
            return False
        later = text.forms[position + 1 : text.sentences_around(range(position, position + 1)).stop]
        return any(target.may_begin(reading, later) for reading in readings)

    def _forms_of(self, pattern: tuple[str, ...]) -> Iterator[int]:
        key = pattern[0]
        yield from self._corpus.table.with_key(key)
        if self.parser:
            yield from self._by_reading.get(key, ())
            yield from self._with_stem_of(key)

    def _is_ambiguous(self, target: Target, form: Form) -> bool:
        readings = self._readings(form)
        verdicts = {target.is_word(reading) for reading in readings}
        if form.pos != "WORD":
            return len(verdicts) > 1
        if len(readings) == 1:  # nothing more is known of it, so it may be any word that it looks like
            return any(len(keys) == 1 and _is_like(form, keys[0]) for keys in target.patterns)
        return any(verdicts)

    def _readings(self, form: Form) -> list[Form]:
        assert self._model
        with self._model.analyzer.blamed():
            return [form, *self._model.analyzer.readings(form, self._model.language)]

    @cached_property
    def _by_reading(self) -> dict[str, list[int]]:
        """The forms under each lemma that they may have, other than their own."""

        def build() -> Arrays:
            found = defaultdict(list)
            for number, form in enumerate(self._corpus.forms):
                for lemma in sorted({reading.lemma for reading in self._readings(form)} - {form.lemma}):
                    found[search_key(lemma)].append(number)
            return {"forms": pack_json(found)}

        key = self._corpus.key
        stored = self._cache.fetch("readings", key, build) if self._cache and key else build()
        return dict(unpack_json(stored["forms"]))

    def _with_stem_of(self, key: str) -> Iterator[int]:
        untagged = self._untagged
        for at in range(bisect.bisect_left(untagged, (_stem(key), 0)), len(untagged)):
            surface, number = untagged[at]
            if not surface.startswith(_stem(key)):
                return
            if _is_like(self._corpus.forms[number], key):
                yield number

    @cached_property
    def _untagged(self) -> list[tuple[str, int]]:
        return sorted((search_key(form.surface), n) for n, form in enumerate(self._corpus.forms) if form.pos == "WORD")


def _stem(key: str) -> str:
    return key[: max(SHORTEST_STEM, len(key) - ENDING)]


def _is_like(form: Form, key: str) -> bool:
    surface = search_key(form.surface)
    has_stem = len(key) >= SHORTEST_STEM and surface.startswith(_stem(key)) and len(surface) <= len(key) + ENDING
    return has_stem or answers_in_phrase(form, key)
