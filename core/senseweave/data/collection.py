"""From the `data` section of a spec to the usages of any word."""

import itertools
import unicodedata
from dataclasses import replace
from functools import cached_property
from typing import Any

from senseweave.base.errors import InputError, unknown
from senseweave.base.feedback import log
from senseweave.base.files.sources import single_source
from senseweave.base.fingerprint import path_digest
from senseweave.base.runtime import Runtime
from senseweave.data.dataset import Dataset, group_by_word, with_ids
from senseweave.data.from_corpus import corpus_usages
from senseweave.data.from_table import own_recipe, table_usages, tidied
from senseweave.data.gold import Annotations, at_grain, with_gold
from senseweave.data.inputs import Inputs, record_documents
from senseweave.data.keys import read_key
from senseweave.data.lexicon import Lexicon
from senseweave.data.settings import DataSettings
from senseweave.data.subcorpus import matching
from senseweave.models.background import Background
from senseweave.text.analyzer import analyzer_for
from senseweave.text.corpus import CorpusRecipe
from senseweave.text.language import recognize_language
from senseweave.text.records import Record
from senseweave.text.targets import split_pos


class Collection:
    """Inputs that are hashed, recognized and indexed once, however many words are asked for."""

    def __init__(self, settings: DataSettings, runtime: Runtime) -> None:
        self.settings, self.runtime = settings, runtime
        self.inputs = Inputs(
            settings.path, runtime.store, settings.reader, settings.inputs_are_periods, settings.encoding
        )
        self._others = Inputs(settings.background, runtime.store) if settings.background else None

    @property
    def is_corpus(self) -> bool:
        return self.inputs.survey.gives_documents

    @cached_property
    def language(self) -> str:
        if self.settings.language:
            return self.settings.language
        if self.is_corpus:
            return self.inputs.language()
        return recognize_language(record.text for record in self._records)

    @cached_property
    def recipe(self) -> CorpusRecipe:
        """The index of the inputs themselves."""
        return self._recipe(self.inputs)

    @cached_property
    def lexicon(self) -> Lexicon | None:
        return Lexicon.open(self.settings.dictionary, self.runtime.store) if self.settings.dictionary else None

    @cached_property
    def background(self) -> Background:
        if self._others:
            recipe = self._recipe(self._others)
        elif self.is_corpus:
            recipe = self.recipe
        else:
            recipe = own_recipe(list(record_documents(self._records)), self.recipe).stored()
        glosses = None
        if self.lexicon and self.lexicon.language == self.language:
            glosses = replace(recipe, content=self.lexicon.key, documents=self.lexicon.glosses)
        return Background(recipe, self.settings.max_background_tokens, glosses)

    @cached_property
    def hashes(self) -> dict[str, str]:
        """A digest of each input, by path."""
        hashes = self.inputs.hashes | (self._others.hashes if self._others else {})
        for path in (self.settings.words_file, self.settings.gold, self.settings.dictionary):
            if path:
                hashes[str(path)] = path_digest(path)
        return hashes

    def open(self) -> None:
        """Read the inputs now, and hold on to their index."""
        self._held = self.recipe.open() if self.is_corpus else self._records

    def dataset(self, gold_only: bool = False, **changes: Any) -> Dataset:
        """The usages of the settings' words. `changes` replace settings that pick usages, such as `words`.

        With `gold_only`, a corpus that has gold senses gives only the occurrences that have one.
        """
        data = self.settings.model_copy(update=changes)
        asked = _asked_words(data)
        if self.is_corpus:
            self.open()  # which puts the gold aside as it reads
            found = corpus_usages(self.recipe, self._annotations, asked, data, gold_only)
        else:
            records = self._records
            if data.where:
                described = [{**record.extra, "period": record.period} for record in records]
                records = list(itertools.compress(records, matching(described, data.where)))
            found = table_usages(_of_words(records, asked), self.background.recipe)
        words = group_by_word(found)
        available = sum(len(word.usages) for word in words)
        if data.gold:
            words = with_gold(words, read_key(data.gold, as_gold=True))
        words = at_grain(words, data.grain)
        if data.max_usages:
            words = [word.subset(word.sample(data.max_usages, data.seed)) for word in words]
        total = sum(len(word.usages) for word in words)
        sampled = f", sampled from {available:,}" if total < available else ""
        log.info("%s usages of %s words%s, in language '%s'.", f"{total:,}", f"{len(words):,}", sampled, self.language)
        return Dataset(words, self.background, self.hashes, data, self.is_corpus)

    @cached_property
    def _records(self) -> list[Record]:
        return with_ids([tidied(record) for record in self.inputs.records()])

    @cached_property
    def _annotations(self) -> Annotations:
        return self.inputs.annotations()

    def _recipe(self, inputs: Inputs) -> CorpusRecipe:
        analyzer = self.settings.analyzer or analyzer_for(self.language)
        return inputs.recipe(analyzer, self.language, self.runtime.workers)


def _asked_words(data: DataSettings) -> list[str]:
    lines = single_source(data.words_file).lines() if data.words_file else ()
    words = [*data.words, *(line for line in lines if not line.startswith("#"))]
    return list(dict.fromkeys(filter(None, (unicodedata.normalize("NFC", word.strip()) for word in words))))


def _of_words(records: list[Record], words: list[str]) -> list[Record]:
    """`bank` also selects the rows of `bank.n` and `bank.v`."""
    if not words:
        return records
    names = {record.word: {record.word, split_pos(record.lookup or record.word)[0]} for record in records}
    known = set().union(*names.values())
    absent = [unknown("word", word, names) for word in words if word not in known]
    if len(absent) == len(words):
        raise InputError(f"the input has no usages of this {absent[0].removeprefix('unknown ')}")
    for message in absent:
        log.warning("The input has no usages of this %s", message.removeprefix("unknown "))
    chosen = {name for name, aliases in names.items() if not aliases.isdisjoint(words)}
    return [record for record in records if record.word in chosen]
