"""Running an analyzer's slow parser on chosen sentences, in cached batches."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from senseweave.base.arrays import pack_json, unpack_json
from senseweave.base.cache import Cache
from senseweave.base.errors import InputError
from senseweave.base.feedback import progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.text.analyzer import Analyzer, analyzer_for
from senseweave.text.corpus import CorpusRecipe
from senseweave.text.tokens import AnalyzedText, Form
from senseweave.text.usage import Usage

BATCH = 250
# A worker must load the model for itself, which takes as long as parsing several batches.
BATCHES_WORTH_WORKERS = 8


class NoParser(InputError):
    """Dependencies are needed, and nothing that is installed can supply them."""


def parse_sentences(
    sentences: Sequence[AnalyzedText], analyzer: Analyzer, language: str, recipe: CorpusRecipe | None = None
) -> list[AnalyzedText]:
    """The same tokens, with corrected forms and with dependencies. `recipe` lends its cache and workers."""
    # Batches are made from the wording alone, so that they do not depend on the order of the input.
    order = sorted(range(len(sentences)), key=lambda number: sentences[number].text)
    batches = [[sentences[number] for number in order[at : at + BATCH]] for at in range(0, len(order), BATCH)]
    workers = recipe.workers if recipe and len(batches) >= BATCHES_WORTH_WORKERS else Workers(jobs=1)
    results = workers.map(partial(_cached_parses, analyzer, language, recipe.cache if recipe else None), batches)
    parses = [parse for batch in progress(results, "Parsing", len(batches), "batches") for parse in batch]
    parsed = list(sentences)
    for number, (forms, links) in zip(order, parses, strict=True):
        dependencies = {token: (head, relation) for token, head, relation in links}
        parsed[number] = replace(parsed[number], forms=[Form(*form) for form in forms], dependencies=dependencies)
    return parsed


def parsed_usages(usages: Sequence[Usage], recipe: CorpusRecipe) -> list[Usage]:
    """Usages that lack dependencies get the parser's. Their tokens, which match the background's, stay as they are."""
    usages = [usage.reaching(math.inf) for usage in usages]
    parsed = list(usages)
    lacking = [number for number, usage in enumerate(usages) if usage.span and not usage.is_parsed]
    for language in sorted({usages[number].language for number in lacking}):
        analyzer = recipe.analyzer if language == recipe.language else analyzer_for(language)
        with analyzer.blamed():
            if analyzer.parser(language) is None:
                raise NoParser(
                    f"a view needs dependencies, but the usages have none and the analyzer '{analyzer.name}' has no "
                    f"parser for '{language}'. Give a parsed corpus in CoNLL-U, or install spaCy and a pipeline."
                )
        own = {number: usages[number] for number in lacking if usages[number].language == language}
        spans = {number: usage.analyzed.sentences_around(usage.span) for number, usage in own.items()}
        sentences = [own[number].analyzed.part(span) for number, span in spans.items()]
        for number, sentence in zip(own, parse_sentences(sentences, analyzer, language, recipe), strict=True):
            links = {spans[number].start + token: link for token, link in sentence.dependencies.items()}
            parsed[number] = replace(own[number], analyzed=replace(own[number].analyzed, dependencies=links))
    return parsed


def _cached_parses(analyzer: Analyzer, language: str, cache: Cache | None, batch: list[AnalyzedText]) -> list[Any]:
    if cache is None:
        return _parses(analyzer, language, batch)
    parser = analyzer.parser(language)
    key = digest(analyzer.cache_key, parser and parser.name, language, [(each.text, each.forms) for each in batch])
    stored = cache.fetch("parses", key, lambda: {"parses": pack_json(_parses(analyzer, language, batch))})
    return list(unpack_json(stored["parses"]))


def _parses(analyzer: Analyzer, language: str, batch: list[AnalyzedText]) -> list[Any]:
    with analyzer.blamed():
        parsed = list(analyzer.parse(batch, language))
    if [len(sentence.forms) for sentence in parsed] != [len(sentence.forms) for sentence in batch]:
        raise analyzer.fault("must return each sentence from parse() with the tokens that it had.")
    return [(sentence.forms, [(token, *link) for token, link in sentence.dependencies.items()]) for sentence in parsed]
