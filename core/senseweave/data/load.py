"""From the `data` section of a spec to a data set."""

import unicodedata
from dataclasses import replace
from functools import partial

from senseweave.data.analyzers import analyzer_for
from senseweave.data.dataset import Dataset, group_by_word, with_ids
from senseweave.data.dictionary import Lexicon
from senseweave.data.from_corpus import corpus_usages
from senseweave.data.from_table import own_recipe, table_usages, tidied
from senseweave.data.gold import at_grain, with_gold
from senseweave.data.inputs import Inputs, record_documents
from senseweave.errors import InputError, unknown
from senseweave.feedback import log
from senseweave.files.sources import single_source
from senseweave.fingerprint import path_digest
from senseweave.models.background import Background
from senseweave.runtime import Runtime
from senseweave.scoring.keys import read_key
from senseweave.spec.settings import DataSettings
from senseweave.text.corpus import CorpusRecipe
from senseweave.text.language import recognize_language
from senseweave.text.records import Record
from senseweave.text.targets import split_pos


def load_dataset(data: DataSettings, runtime: Runtime, gold_only: bool = False) -> Dataset:
    """With `gold_only`, a corpus that has gold senses gives only the occurrences that have one."""
    inputs = Inputs(data.path, runtime.store, data.reader, data.inputs_are_periods)
    others = Inputs(data.background, runtime.store) if data.background else None
    words = _asked_words(data)

    recipe = partial(corpus_recipe, data, runtime)
    if inputs.survey.gives_documents:
        language = data.language or inputs.language()
        background = recipe(others or inputs, language)
        found = corpus_usages(recipe(inputs, language), words, gold_only, data.max_usages, data.seed)
    else:
        records = with_ids([tidied(record) for record in inputs.records()])
        language = data.language or recognize_language(record.text for record in records)
        background = recipe(others or inputs, language)
        if not others:
            background = own_recipe(list(record_documents(records)), background).stored()
        found = iter(table_usages(_of_words(records, words), background))

    grouped = group_by_word(found)
    available = sum(len(word.usages) for word in grouped)
    if data.gold:
        grouped = with_gold(grouped, read_key(data.gold, as_gold=True))
    grouped = [replace(word, records=[at_grain(record, data.grain) for record in word.records]) for word in grouped]
    if data.max_usages:
        grouped = [word.subset(word.sample(data.max_usages, data.seed)) for word in grouped]
    total = sum(len(word.usages) for word in grouped)
    sampled = f", sampled from {available:,}" * (total < available)
    log.info("%s usages of %s words%s, in language '%s'.", f"{total:,}", f"{len(grouped):,}", sampled, language)
    hashes = inputs.hashes | (others.hashes if others else {})
    hashes |= {str(path): path_digest(path) for path in (data.words_file, data.gold, data.dictionary) if path}
    glosses = None
    if data.dictionary and (lexicon := Lexicon.open(data.dictionary, runtime.store)).language == language:
        glosses = replace(background, content=lexicon.key, documents=lexicon.glosses)
    return Dataset(
        grouped, Background(background, data.max_background_tokens, glosses), hashes, inputs.survey.gives_documents
    )


def corpus_recipe(data: DataSettings, runtime: Runtime, source: Inputs, language: str) -> CorpusRecipe:
    analyzer = data.analyzer or analyzer_for(language)
    return CorpusRecipe(source.key, source.documents, analyzer, language, runtime.store, runtime.workers)


def input_corpus(data: DataSettings, runtime: Runtime) -> CorpusRecipe:
    inputs = Inputs(data.path, runtime.store, data.reader, data.inputs_are_periods)
    return corpus_recipe(data, runtime, inputs, data.language or inputs.language())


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
