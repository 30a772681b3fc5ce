"""Turning the rows of a usage table into usages: analyzed, located, and placed in their documents."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from senseweave.base.errors import InputError, first_few, near_matches
from senseweave.base.feedback import log
from senseweave.base.fingerprint import digest
from senseweave.data.spans import moved_spans
from senseweave.text.corpus import Corpus, CorpusRecipe
from senseweave.text.records import Document, Record
from senseweave.text.targets import Target, split_pos
from senseweave.text.tokens import AnalyzedText
from senseweave.text.usage import Usage


def tidied(record: Record) -> Record:
    """Check the offsets, and compose accents and voicing marks that the file keeps apart."""
    text, start, end = record.text, record.start, record.end
    if (start is None) != (end is None):
        raise InputError(f"{record.place}: give both 'start' and 'end', or neither.")
    if start is not None and end is not None:
        if not (0 <= start < end <= len(text) and text[start:end].strip()):
            raise InputError(
                f"{record.place}: start {start} and end {end} mark no word in a text of {len(text)} characters. "
                "Count characters from 0 with the end exclusive, or leave both empty."
            )
        start, end = len(_composed(text[:start])), len(_composed(text[:end]))
    if _composed(text) == text and _composed(record.word) == record.word:
        return record
    return replace(record, word=_composed(record.word), text=_composed(text), start=start, end=end)


def table_usages(
    records: Sequence[Record], background: CorpusRecipe, quiet: bool = False
) -> Iterator[tuple[Record, Usage]]:
    """`quiet` is for records that the program made: their offsets are taken as they are, and nothing is reported."""
    analyzer, language = background.analyzer, background.language
    texts = _analyzed(records, background)
    documents = _documents(records, background)
    target = cache(lambda word: Target.parse(word, analyzer, language))
    missing: list[str] = []
    guessed: list[str] = []
    moved = {} if quiet else moved_spans(records, texts, target)
    for number, record in enumerate(records):
        text, word = texts[record.text], record.lookup or record.word
        span = (record.start, record.end) if record.start is not None and record.end is not None else None
        span = moved.get(number, span)
        if not (span := span or target(word).locate(text, text.tokens_in(*(record.within or (0, len(text.text)))))):
            span = target(word).resembling(text)
            (guessed if span else missing).append(record.place)
        start, end = span or (len(text.text),) * 2
        if span and span != (record.start, record.end):
            record = replace(record, start=start, end=end)
        enclosing = documents.get(record.document)
        if enclosing and (shift := enclosing.text.replace("\n", " ").find(text.text.replace("\n", " "))) >= 0:
            text, enclosing, start, end = enclosing, None, start + shift, end + shift
        yield record, Usage(split_pos(word)[0], language, text, start, end, record.translation, enclosing)
    for places, message in (
        (missing, "the word is not in the text, so the whole text is its context"),
        (guessed, "no known form of the word is in the text, so the nearest spelling was taken"),
    ):
        if places and not quiet:
            log.warning("In %s usages %s: %s", f"{len(places):,}", message, "; ".join(places[:3]))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _analyzed(records: Sequence[Record], background: CorpusRecipe) -> dict[str, AnalyzedText]:
    distinct = sorted({record.text for record in records})
    corpus = own_recipe([Document("", text) for text in distinct], background).open()
    return dict(zip(distinct, corpus.texts(range(len(distinct))).values(), strict=True))


def own_recipe(documents: Sequence[Document], like: CorpusRecipe) -> CorpusRecipe:
    """The recipe for documents that are held in memory."""
    content = digest([(document.id, document.text) for document in documents])
    return replace(like, content=content, documents=lambda: documents, may_estimate=False)


def _documents(records: Sequence[Record], background: CorpusRecipe) -> dict[str, AnalyzedText]:
    if not (places := {record.document: record.place for record in reversed(records) if record.document}):
        return {}
    corpus = background.open()
    numbers = {name: _document_number(corpus, name, place) for name, place in places.items()}
    texts = corpus.texts(numbers.values())
    return {name: texts[number] for name, number in numbers.items()}


def _document_number(corpus: Corpus, name: str, place: str) -> int:
    found = corpus.by_id.get(name, ())
    if not found:
        near = near_matches(name, list(corpus.by_id)[:20_000], 3)
        hint = f"Did you mean {first_few(near)}? " if near else ""
        raise InputError(f"{place}: the background has no document '{name}'. {hint}Correct the id, or leave it empty.")
    if len({corpus.entries[number].digest for number in found}) > 1:
        rivals = first_few(corpus.entries[number].place for number in found)
        raise InputError(f"{place}: several documents in the background are called '{name}': {rivals}. Rename them.")
    return found[0]
