"""A large corpus that is searched without an index: its raw text is kept, and only what a word needs is analyzed."""

import re
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from senseweave.base.cache import Cache
from senseweave.base.feedback import progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.text.analysis import AnalyzedBatch, analyze_text, batches, composed
from senseweave.text.analyzer import Analyzer
from senseweave.text.corpus import Corpus, CorpusRecipe, cached_corpus, write_index
from senseweave.text.excerpts import Span, excerpt_batch, sifted_batch
from senseweave.text.passages import are_real_documents
from senseweave.text.records import Document
from senseweave.text.search import Hit
from senseweave.text.targets import Target
from senseweave.text.tokens import MARGIN, AnalyzedText

SAMPLE_BYTES = 1_600_000  # about 300,000 tokens
LEAST_BYTES = 8 * SAMPLE_BYTES  # a smaller corpus is soon indexed
STRETCH = 200  # the characters that are sampled in one place
BREAK = re.compile(r"[\s、。，．]")
LONGEST_WORD = 40
# What a usage costs, with its sentence and margins. Words that need more than half of the corpus get the index.
TOKENS_A_USAGE = 3 * MARGIN
MOST_WORDS = 40  # each takes a pass over the text
DOCUMENTS_A_TASK = 50
# Each worker must load the analyzer's lists for itself, which takes as long as less work than this.
BYTES_WORTH_WORKERS, HITS_WORTH_WORKERS = 150_000_000, 8000
ALONE = Workers(jobs=1)

Documents = Callable[[], Iterable[Document]]


class _Tagged(Exception):
    """A document has tokens of its own."""


@dataclass(frozen=True)
class KeptDocuments:
    """Gives what `read` gives, but raw text comes from the cache after the first time."""

    cache: Cache
    content: str
    read: Documents

    def __call__(self) -> Iterable[Document]:
        texts = self.texts()
        return texts.documents() if texts else self.read()

    def texts(self) -> Corpus | None:
        """The documents as an index without tokens. None if any comes with tokens of its own."""
        key = digest(self.content, "raw")
        if self.cache.load("surveys", key) is not None:
            return None
        try:
            return cached_corpus(self.cache, key, self._unanalyzed)
        except _Tagged:
            self.cache.store("surveys", key, {"is_tagged": np.array(True)})
            return None

    def _unanalyzed(self) -> Iterator[AnalyzedBatch]:
        for some in batches(iter(progress(self.read(), "Reading", unit="documents"))):
            batch = AnalyzedBatch()
            for document in some:
                if document.sentences:
                    raise _Tagged
                batch.add_raw(composed(document), ())
            yield batch


@dataclass(frozen=True)
class RawCorpus:
    recipe: CorpusRecipe
    texts: Corpus

    @classmethod
    def of(cls, recipe: CorpusRecipe) -> "RawCorpus | None":
        """None where only the index will do: for a small or tagged corpus, long files, or an analyzer with no sieve."""
        if recipe.documents is None or not _has_sieve(recipe.analyzer, recipe.language):
            return None
        kept = recipe.documents
        if not isinstance(kept, KeptDocuments):
            kept = KeptDocuments(recipe.cache, recipe.content, kept)
        texts = kept.texts()
        is_large = texts and sum(entry.size for entry in texts.entries) >= LEAST_BYTES
        return cls(recipe, texts) if texts and is_large and are_real_documents(texts.entries) else None

    @cached_property
    def sample(self) -> Corpus:
        """An index of short stretches from all over the corpus, which do not depend on the order of its files."""
        content = digest(self.recipe.content, "sample", SAMPLE_BYTES)
        return replace(self.recipe, content=content, documents=self._sampled_documents, workers=ALONE).open()

    @cached_property
    def scale(self) -> float:
        """How many times as large as its sample the corpus is."""
        return self._size / max(sum(entry.size for entry in self.sample.entries), 1)

    def candidates(self, targets: Mapping[str, Target]) -> Corpus | None:
        """An index of the sentences that may hold these words. None if the whole index is needed, or is as quick."""
        if len(targets) > MOST_WORDS:
            return None
        analyzer, language = self.recipe.analyzer, self.recipe.language
        patterns = [pattern for target in targets.values() for pattern in target.patterns]
        keys = {pattern[0] for pattern in patterns}
        forms = sorted({form for key in keys for form in self.sample.table.with_key(key)})
        if 2 * TOKENS_A_USAGE * self.sample.totals[forms].sum() > self.sample.totals.sum():
            return None
        with analyzer.blamed():
            if (sieve := analyzer.sieve(keys, language)) is None:
                return None
        # The words of a phrase may stand on both sides of a line's end.
        sift = partial(sifted_batch, analyzer, language, sieve, max(map(len, patterns)) - 1)
        counted = progress(self.texts.documents(), "Searching", len(self.texts.entries), "documents")
        workers = self.recipe.workers if self._size > BYTES_WORTH_WORKERS else ALONE
        return self._passing_index(workers.map(sift, batches(iter(counted))))

    def in_context(self, hits: Sequence[Hit], by_line: bool) -> list[Hit]:
        """The same hits among the candidates, in texts that are analyzed around them too, or to the ends of lines."""
        analyzer, language = self.recipe.analyzer, self.recipe.language
        marks: dict[int, list[Span]] = defaultdict(list)
        for hit in hits:
            marks[hit.document].append(_lines_around(hit.text.text, hit.span) if by_line else hit.span)
        texts = {hit.document: hit.text for hit in hits}
        marked = [(Document("", text.text, translation=text.translation), marks[n]) for n, text in texts.items()]
        tasks = [marked[start : start + DOCUMENTS_A_TASK] for start in range(0, len(marked), DOCUMENTS_A_TASK)]
        workers = self.recipe.workers if len(hits) > HITS_WORTH_WORKERS else ALONE
        analyzed = workers.map(partial(excerpt_batch, analyzer, language, 0 if by_line else MARGIN), tasks)
        excerpts = self._passing_index(progress(analyzed, "Analyzing", len(tasks), "batches"))
        for number, text in zip(list(texts), excerpts.texts(range(len(texts))).values(), strict=True):
            texts[number] = replace(text, analyze_whole=partial(analyze_text, text.text, analyzer, language))
        return [hit._replace(text=texts[hit.document], tokens=texts[hit.document].tokens_in(*hit.span)) for hit in hits]

    def analyzed(self, documents: Iterable[int]) -> dict[int, AnalyzedText]:
        """Some whole documents."""
        analyzer, language = self.recipe.analyzer, self.recipe.language
        return {n: analyze_text(each.text, analyzer, language) for n, each in self.texts.texts(documents).items()}

    @cached_property
    def _size(self) -> int:
        return sum(entry.size for entry in self.texts.entries)

    def _sampled_documents(self) -> Iterator[Document]:
        step = max(STRETCH, STRETCH * self._size // SAMPLE_BYTES)
        for entry, document in zip(self.texts.entries, self.texts.documents(), strict=True):
            # The first may begin before the text, so that every character has the same chance.
            starts = range(int(entry.digest, 16) % step - STRETCH, len(document.text), step)
            if stretches := [_stretch(document.text, start, start + STRETCH) for start in starts]:
                yield Document("", "\n".join(stretches))

    def _passing_index(self, analyzed: Iterable[AnalyzedBatch]) -> Corpus:
        """In a file that has no name, and goes when the index does."""
        file = tempfile.TemporaryFile(dir=self.recipe.cache.folder)  # noqa: SIM115
        write_index(file, analyzed)
        corpus = Corpus(file)
        weakref.finalize(corpus, file.close)
        return corpus


def counted_corpus(recipe: CorpusRecipe) -> tuple[Corpus, float]:
    """The index in which words are counted, and what its counts are to be multiplied by."""
    raw = RawCorpus.of(recipe) if recipe.may_estimate else None
    return (raw.sample, raw.scale) if raw else (recipe.open(), 1.0)


def _has_sieve(analyzer: Analyzer, language: str) -> bool:
    """A sieve is a promise about its own class's tokens, which a subclass that makes other tokens does not inherit."""
    nearest = next(cls for cls in type(analyzer).__mro__ if {"sieve", "tokens", "parse"} & vars(cls).keys())
    with analyzer.blamed():
        return "sieve" in vars(nearest) and analyzer.sieve((), language) is not None


def _stretch(text: str, start: int, end: int) -> str:
    """Each end moves on to the next break, so that no word is cut."""
    bounds = []
    for at in (start, end):
        found = BREAK.search(text, at, at + LONGEST_WORD) if at > 0 else None
        bounds.append(found.end() if found else max(at, 0))
    return text[bounds[0] : bounds[1]]


def _lines_around(text: str, span: Span) -> Span:
    end = text.find("\n", span[1])
    return text.rfind("\n", 0, span[0]) + 1, end if end >= 0 else len(text)
