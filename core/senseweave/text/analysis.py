"""Analyzing a batch of documents into the arrays of one shard of a corpus."""

import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from senseweave.base.fingerprint import digest
from senseweave.text.analyzer import Analyzer
from senseweave.text.records import Document, GivenToken
from senseweave.text.sentences import LONGEST_SENTENCE
from senseweave.text.tokens import AnalyzedText, Form

Tokens = list[tuple[int, Form]]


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

    def add_raw(self, document: Document, sentences: Iterable[tuple[int, Tokens]]) -> None:
        """Each sentence is its offset in the text, and its tokens."""
        forms, before = self.forms, len(self.tokens)
        for start, tokens in sentences:
            if tokens:
                self.starts += [start + offset for offset, _ in tokens]
                self.tokens += [forms.setdefault(form, len(forms)) for _, form in tokens]
                self.sentence_ends.append(len(self.tokens))
        self.add_entry(document, document.text, digest(document.text), len(self.tokens) - before)

    def add_entry(self, document: Document, text: str, content: str, length: int) -> None:
        self.texts.append(text)
        self.translations.append(document.translation)
        citation = [document.id, document.place, document.title, document.date, document.period]
        size = len(text.strip().encode(errors="replace"))
        self.entries.append([*citation, content, length, size, bool(document.sentences)])

    def packed(self) -> "AnalyzedBatch":
        """With plain tuples for forms, which travel far faster."""
        return replace(self, forms={tuple(form): number for form, number in self.forms.items()})


def analyze_batch(analyzer: Analyzer, language: str, documents: Sequence[Document]) -> AnalyzedBatch:
    batch = AnalyzedBatch()
    with analyzer.blamed():
        for document in map(composed, documents):
            if document.sentences:
                before, text = len(batch.tokens), _add_given(batch, document, analyzer, language)
                content = digest([[token.form for token in sentence] for sentence in document.sentences], text)
                batch.add_entry(document, text, content, len(batch.tokens) - before)
            else:
                batch.add_raw(document, _sentences(document.text, analyzer, language))
    return batch.packed()


def analyze_text(text: str, analyzer: Analyzer, language: str) -> AnalyzedText:
    """One text on its own, without the cache."""
    batch = AnalyzedBatch()
    with analyzer.blamed():
        batch.add_raw(Document("", text), _sentences(text, analyzer, language))
    forms = [Form(*form) for form in batch.forms]
    starts, bounds = np.array(batch.starts, dtype=np.int32), np.array([0, *batch.sentence_ends])
    return AnalyzedText(text, [forms[token] for token in batch.tokens], starts, bounds, digest(text))


def composed(document: Document) -> Document:
    text = unicodedata.normalize("NFC", document.text)
    return document if text == document.text else replace(document, text=text)


def _sentences(text: str, analyzer: Analyzer, language: str) -> Iterator[tuple[int, Tokens]]:
    for start, end in analyzer.sentences(text, language):
        yield start, list(analyzer.tokens(text[start:end], language))


def _add_given(batch: AnalyzedBatch, document: Document, analyzer: Analyzer, language: str) -> str:
    pieces, size = [], 0
    for sentence in filter(None, document.sentences):
        for number, token in enumerate(_with_lemmas(sentence, analyzer, language), 1):
            if token.head is not None:
                batch.dependencies.append((len(batch.tokens), token.head, token.relation))
            batch.tokens.append(batch.forms.setdefault(analyzer.adopt(token.form, language), len(batch.forms)))
            batch.starts.append(size)
            gap = " " if token.space_after else ""
            pieces.append(token.form.surface + ("\n" if number == len(sentence) else gap))
            size += len(pieces[-1])
        batch.sentence_ends.append(len(batch.tokens))
    return "".join(pieces)


def _with_lemmas(sentence: Sequence[GivenToken], analyzer: Analyzer, language: str) -> Sequence[GivenToken]:
    """The analyzer supplies the lemmas that a corpus leaves empty, and with them any missing parts of speech."""
    if all(token.form.lemma for token in sentence):
        return sentence
    pieces = [token.form.surface + (" " if token.space_after else "") for token in sentence]
    analyzed = dict(analyzer.tokens("".join(pieces), language)) if len(sentence) < LONGEST_SENTENCE else {}
    starts = itertools.accumulate(map(len, pieces), initial=0)
    return [
        token
        if token.form.lemma
        else token._replace(form=_completed(token.form, analyzed.get(start), analyzer, language))
        for token, start in zip(sentence, starts, strict=False)
    ]


def _completed(given: Form, analyzed: Form | None, analyzer: Analyzer, language: str) -> Form:
    if analyzed is None or analyzed.surface != given.surface:
        return given._replace(lemma=given.surface, base=given.surface)
    if given.pos == "WORD":
        return analyzed if given.tag == "WORD" else analyzed._replace(tag=given.tag)
    readings = [analyzed, *analyzer.readings(analyzed, language)]
    fitting = (form for pos in (given.pos, "WORD") for form in readings if form.pos == pos)
    chosen = next(fitting, analyzed)
    return given._replace(lemma=chosen.lemma, base=chosen.base)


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
