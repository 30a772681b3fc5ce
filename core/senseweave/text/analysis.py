"""Analyzing a batch of documents into the arrays of one shard of a corpus."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from senseweave.base.fingerprint import digest
from senseweave.text.analyzer import Analyzer
from senseweave.text.records import Document
from senseweave.text.tokens import AnalyzedText, Form


@dataclass
class AnalyzedBatch:
    """`tokens` are indices into `forms`; `sentence_ends` count tokens from the batch's start."""

    forms: dict[tuple[str, ...], int] = field(default_factory=dict)
    tokens: list[int] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    sentence_ends: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    translations: list[str] = field(default_factory=list)
    entries: list[list[Any]] = field(default_factory=list)
    dependencies: list[tuple[int, int, str]] = field(default_factory=list)


def analyze_batch(analyzer: Analyzer, language: str, documents: Sequence[Document]) -> AnalyzedBatch:
    batch = AnalyzedBatch()
    with analyzer.blamed():
        for document in documents:
            before = len(batch.tokens)
            if document.sentences:
                text = _add_given(batch, document, analyzer, language)
                content = digest([[token.form for token in sentence] for sentence in document.sentences], text)
            else:
                text = unicodedata.normalize("NFC", document.text)
                _add_raw(batch, text, analyzer, language)
                content = digest(text)
            batch.texts.append(text)
            batch.translations.append(document.translation)
            citation = [document.id, document.place, document.title, document.date, document.period]
            batch.entries.append([*citation, content, len(batch.tokens) - before])
    batch.forms = {tuple(form): number for form, number in batch.forms.items()}  # these travel far faster
    return batch


def analyze_text(text: str, analyzer: Analyzer, language: str) -> AnalyzedText:
    """One text on its own, without the cache."""
    batch = AnalyzedBatch()
    with analyzer.blamed():
        _add_raw(batch, text, analyzer, language)
    forms = [Form(*form) for form in batch.forms]
    starts, bounds = np.array(batch.starts, dtype=np.int32), np.array([0, *batch.sentence_ends])
    return AnalyzedText(text, [forms[token] for token in batch.tokens], starts, bounds, digest(text))


def _add_raw(batch: AnalyzedBatch, text: str, analyzer: Analyzer, language: str) -> None:
    forms = batch.forms
    for start, end in analyzer.sentences(text, language):
        if tokens := list(analyzer.tokens(text[start:end], language)):
            batch.starts += [start + offset for offset, _ in tokens]
            batch.tokens += [forms.setdefault(form, len(forms)) for _, form in tokens]
            batch.sentence_ends.append(len(batch.tokens))


def _add_given(batch: AnalyzedBatch, document: Document, analyzer: Analyzer, language: str) -> str:
    pieces, size = [], 0
    for sentence in filter(None, document.sentences):
        for number, token in enumerate(sentence, 1):
            if token.head is not None:
                batch.dependencies.append((len(batch.tokens), token.head, token.relation))
            batch.tokens.append(batch.forms.setdefault(analyzer.adopt(token.form, language), len(batch.forms)))
            batch.starts.append(size)
            gap = " " if token.space_after else ""
            pieces.append(token.form.surface + ("\n" if number == len(sentence) else gap))
            size += len(pieces[-1])
        batch.sentence_ends.append(len(batch.tokens))
    return "".join(pieces)


def batches(documents: Iterator[Document], characters: int = 400_000) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 4 * sum(map(len, document.sentences))
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
