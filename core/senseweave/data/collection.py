"""From the `data` section of a spec to the usages of any word."""

import itertools
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from senseweave.base.arrays import Arrays, pack_json, unpack_json
from senseweave.base.errors import InputError, unknown
from senseweave.base.feedback import log
from senseweave.base.files.sources import single_source
from senseweave.base.fingerprint import digest, path_digest
from senseweave.base.runtime import Runtime
from senseweave.data.dataset import Dataset, group_by_word, with_ids
from senseweave.data.from_corpus import corpus_usages
from senseweave.data.from_table import own_recipe, table_usages, tidied
from senseweave.data.gold import Annotations, at_grain, with_gold
from senseweave.data.inputs import Inputs, record_documents
from senseweave.data.keys import read_key
from senseweave.data.languages import in_language, row_languages, word_languages, wording
from senseweave.data.lexicon import Lexicon
from senseweave.data.settings import DataSettings
from senseweave.data.subcorpus import matching
from senseweave.models.background import Background
from senseweave.text.analyzer import advise, analyzer_for, missing_library
from senseweave.text.corpus import Corpus, CorpusRecipe
from senseweave.text.language import SEVERAL
from senseweave.text.mixture import Mixture
from senseweave.text.raw_corpus import Documents, KeptDocuments, RawCorpus
from senseweave.text.records import Document, Record
from senseweave.text.targets import split_pos
from senseweave.text.usage import Usage

Languages = tuple[str, ...]
Found = Iterator[tuple[Record, Usage]]


class Collection:
    """Inputs that are hashed, recognized and indexed once, however many words are asked for."""

    def __init__(self, settings: DataSettings, runtime: Runtime, defers_index: bool = False) -> None:
        """With `defers_index`, words are found in a large corpus's raw text even if the settings need its index."""
        self.settings, self.runtime = settings, runtime
        self._defers_index = defers_index or settings.full_index is False
        self.inputs = Inputs(
            settings.path,
            runtime.store,
            settings.reader,
            settings.inputs_are_periods,
            settings.encoding,
            stated_language=self._given_language,
        )
        self._others = Inputs(settings.background, runtime.store) if settings.background else None
        self._recipes: dict[Languages, CorpusRecipe] = {}
        self._backgrounds: dict[Languages, Background] = {}
        self._held: object = None

    @property
    def is_corpus(self) -> bool:
        return self.inputs.survey.gives_documents

    @cached_property
    def language(self) -> str:
        """That of the settings' words, where the inputs mix languages."""
        return SEVERAL if len(self._languages) > 1 else self._languages[0]

    @cached_property
    def recipe(self) -> CorpusRecipe:
        """The index of the inputs themselves."""
        return self._own_recipe(self._languages)

    @cached_property
    def lexicon(self) -> Lexicon | None:
        return Lexicon.open(self.settings.dictionary, self.runtime.store) if self.settings.dictionary else None

    @property
    def background(self) -> Background:
        return self._background(self._languages)

    @cached_property
    def hashes(self) -> dict[str, str]:
        """A digest of each input, by path."""
        hashes = self.inputs.hashes | (self._others.hashes if self._others else {})
        for path in (self.settings.words_file, self.settings.gold, self.settings.dictionary):
            if path:
                hashes[str(path)] = path_digest(path)
        return hashes

    def open(self) -> None:
        """Read the inputs now, and hold on to what was read."""
        if not self.is_corpus:
            self._held = self._records
            return
        self._held = self._opened(self.recipe), self._annotations

    @property
    def lacks_index(self) -> bool:
        """Whether words are still looked for in the raw text."""
        return self.is_corpus and self._raw(self.recipe) is not None

    def dataset(self, gold_only: bool = False, **changes: Any) -> Dataset:
        """The usages of the settings' words. `changes` replace settings that pick usages, such as `words`.

        With `gold_only`, a corpus that has gold senses gives only the occurrences that have one.
        """
        data = self.settings.model_copy(update=changes)
        asked = _asked_words(data)
        languages, found = self._corpus_usages(asked, data, gold_only) if self.is_corpus else self._rows(asked, data)
        words = group_by_word(found)
        available = sum(len(word.usages) for word in words)
        if data.gold:
            words = with_gold(words, read_key(data.gold, as_gold=True))
        words = at_grain(words, data.grain)
        if data.max_usages:
            words = [word.subset(word.sample(data.max_usages, data.seed)) for word in words]
        total = sum(len(word.usages) for word in words)
        sampled = f", sampled from {available:,}" if total < available else ""
        named = ("language " if len(languages) == 1 else "languages ") + ", ".join(f"'{each}'" for each in languages)
        log.info("%s usages of %s words%s, in %s.", f"{total:,}", f"{len(words):,}", sampled, named)
        return Dataset(words, self._background(languages), self.hashes, data, self.is_corpus)

    def _corpus_usages(self, asked: list[str], data: DataSettings, gold_only: bool) -> tuple[Languages, Found]:
        groups, found = self._by_language(asked), []
        for language, words in groups.items():
            recipe = self._own_recipe((language,))
            self._held = corpus = self._opened(recipe)  # which puts the gold aside as it reads
            if words and not self.settings.analyzer and not all(entry.is_tagged for entry in corpus.entries):
                advise(recipe.analyzer, language)
            found.append(corpus_usages(recipe, self._raw(recipe), self._annotations, words, data, gold_only))
        return tuple(sorted(groups)), itertools.chain(*found)

    def _raw(self, recipe: CorpusRecipe) -> RawCorpus | None:
        return RawCorpus.of(recipe) if self._defers_index and not recipe.is_built else None

    def _opened(self, recipe: CorpusRecipe) -> Corpus:
        raw = self._raw(recipe)
        return raw.texts if raw else recipe.open()

    def _documents(self, inputs: Inputs) -> Documents:
        # A bound method would lead from a view's background to the inputs, and so to their gold.
        def read() -> Iterator[Document]:
            return inputs.documents()

        is_kept = self._defers_index and inputs.survey.gives_documents
        return KeptDocuments(inputs.cache, inputs.key, read) if is_kept else read

    def _rows(self, asked: list[str], data: DataSettings) -> tuple[Languages, Found]:
        records = self._records
        if data.where:
            described = [{**record.extra, "period": record.period} for record in records]
            records = list(itertools.compress(records, matching(described, data.where)))
        records = _of_words(records, asked)
        spoken = [self._row_language(record) for record in records]
        languages = tuple(sorted(set(spoken)))
        found = {}
        for language in languages:
            recipe = self._background(languages).recipe if len(languages) == 1 else self._background_recipe((language,))
            if not self.settings.analyzer and missing_library(language):
                advise(recipe.analyzer, language)
            own = [record for record, each in zip(records, spoken, strict=True) if each == language]
            found[language] = iter(table_usages(own, recipe))
        return languages, _in_order(found, spoken)

    @cached_property
    def _records(self) -> list[Record]:
        return with_ids([tidied(record) for record in self.inputs.records()])

    @cached_property
    def _annotations(self) -> Annotations:
        return self.inputs.annotations()

    @property
    def _given_language(self) -> str | None:
        return None if self.settings.language == SEVERAL else self.settings.language

    @cached_property
    def _languages(self) -> Languages:
        if self._given_language:
            return (self._given_language,)
        asked = _asked_words(self.settings)
        if self.is_corpus:
            return tuple(sorted(self._by_language(asked)))
        own = [record for record in self._records if not _names(record).isdisjoint(asked)]
        return tuple(sorted(set(map(self._row_language, own or self._records))))

    @cached_property
    def _mixture(self) -> Mixture:
        def survey() -> Arrays:
            return {"value": pack_json(Mixture.of(map(wording, self._documents(self.inputs)())).by_script)}

        stored = self.runtime.store.fetch("surveys", digest(self.inputs.key, "mixture"), survey)
        return Mixture(unpack_json(stored["value"]))

    def _by_language(self, words: list[str]) -> dict[str, list[str]]:
        if self._given_language:
            return {self._given_language: words}

        def search() -> Arrays:
            return {"value": pack_json(word_languages(words, self._mixture, self._documents(self.inputs)))}

        if len(self._mixture.languages) == 1:
            return {self._mixture.main: words}
        return dict(unpack_json(self.runtime.store.fetch("surveys", digest(self.inputs.key, words), search)["value"]))

    def _row_language(self, record: Record) -> str:
        return self._given_language or self._row_languages[record.word, record.id]

    @cached_property
    def _row_languages(self) -> dict[tuple[str, str], str]:
        return dict(zip(((r.word, r.id) for r in self._records), row_languages(self._records), strict=True))

    def _recipe(self, inputs: Inputs, languages: Languages) -> CorpusRecipe:
        language = SEVERAL if len(languages) > 1 else languages[0]
        analyzer = self.settings.analyzer
        if analyzer is None or (analyzer.name == SEVERAL and language != SEVERAL):
            analyzer = analyzer_for(language)
            if language == SEVERAL:
                analyzer = analyzer.model_copy(update={"languages": list(languages)})
        recipe = inputs.recipe(analyzer, language, self.runtime.workers)
        return replace(recipe, documents=self._documents(inputs), may_estimate=self.settings.full_index is False)

    def _own_recipe(self, languages: Languages) -> CorpusRecipe:
        if languages not in self._recipes:
            recipe = self._recipe(self.inputs, languages)
            if self.is_corpus and recipe.documents and recipe.language != SEVERAL:
                own = in_language(recipe.documents, self._mixture, recipe.language)
                recipe = (
                    replace(recipe, content=digest(recipe.content, recipe.language), documents=own) if own else recipe
                )
            self._recipes[languages] = recipe
        return self._recipes[languages]

    def _background_recipe(self, languages: Languages) -> CorpusRecipe:
        if self._others:
            return self._recipe(self._others, languages)
        if self.is_corpus:
            return self._own_recipe(languages)
        return own_recipe(list(record_documents(self._records)), self._own_recipe(languages))

    def _background(self, languages: Languages) -> Background:
        if languages not in self._backgrounds:
            recipe = self._background_recipe(languages)
            if not (self._others or self.is_corpus):
                recipe = recipe.stored()
            glosses = None
            if self.lexicon and self.lexicon.language == recipe.language:
                glosses = replace(recipe, content=self.lexicon.key, documents=self.lexicon.glosses)
            self._backgrounds[languages] = Background(recipe, self.settings.max_background_tokens, glosses)
        return self._backgrounds[languages]


def _in_order(found: dict[str, Found], languages: list[str]) -> Found:
    """The usages of each language's rows, back in the order of all rows."""
    for language in languages:
        yield next(found[language])
    for rest in found.values():  # each has its warnings still to give
        yield from rest


def _names(record: Record) -> set[str]:
    return {record.word, split_pos(record.lookup or record.word)[0]}


def _asked_words(data: DataSettings) -> list[str]:
    lines = single_source(data.words_file).lines() if data.words_file else ()
    words = [*data.words, *(line for line in lines if not line.startswith("#"))]
    return list(dict.fromkeys(filter(None, (unicodedata.normalize("NFC", word.strip()) for word in words))))


def _of_words(records: list[Record], words: list[str]) -> list[Record]:
    """`bank` also selects the rows of `bank.n` and `bank.v`."""
    if not words:
        return records
    names = {record.word: _names(record) for record in records}
    known = set().union(*names.values())
    absent = [unknown("word", word, names) for word in words if word not in known]
    if len(absent) == len(words):
        raise InputError(f"the input has no usages of this {absent[0].removeprefix('unknown ')}")
    for message in absent:
        log.warning("The input has no usages of this %s", message.removeprefix("unknown "))
    chosen = {name for name, aliases in names.items() if not aliases.isdisjoint(words)}
    return [record for record in records if record.word in chosen]
