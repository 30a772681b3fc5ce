"""The corpus index: analyzed once, kept in one file, and read a shard at a time."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.base.aside import start_aside, stop_aside
from senseweave.base.cache import DAMAGED, Cache
from senseweave.base.errors import SenseweaveError
from senseweave.base.feedback import progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.text.analysis import AnalyzedBatch, analyze_batch, batches
from senseweave.text.analyzer import Analyzer
from senseweave.text.form_table import FormTable, packed_forms
from senseweave.text.records import Document
from senseweave.text.tokens import AnalyzedText, Form

LARGE_TOKENS = 5_000_000


class Entry(NamedTuple):
    """A document's citation, the digest of its content, its length in tokens, and its size in bytes."""

    id: str
    place: str
    title: str
    date: str
    period: str
    digest: str
    length: int
    size: int
    is_tagged: bool = False


class Shard:
    """Consecutive documents. Token positions count from the start of the shard."""

    def __init__(self, corpus: "Corpus", number: int, documents: range) -> None:
        self.corpus, self.documents = corpus, documents
        self._read: Callable[[str], bytes] = lambda part: corpus.read(f"{number}/{part}")

    @cached_property
    def document_bounds(self) -> Ints:
        return np.cumsum([0, *(self.corpus.entries[document].length for document in self.documents)])

    @cached_property
    def tokens(self) -> Ints:
        """Indices into the corpus's forms."""
        return self._numbers("tokens")

    @cached_property
    def vocabulary(self) -> Ints:
        """The forms that occur here, each once."""
        return self._numbers("vocabulary")

    @cached_property
    def sentence_bounds(self) -> Ints:
        return self._numbers("sentences")

    @cached_property
    def dependencies(self) -> dict[int, tuple[int, str]]:
        """The offset of each token's head, and its relation, by position."""
        return {position: (head, relation) for position, head, relation in json.loads(self._read("dependencies"))}

    def document_at(self, positions: Ints) -> Ints:
        return self.documents.start + np.searchsorted(self.document_bounds, positions, side="right") - 1

    def first_token(self, document: int) -> int:
        return int(self.document_bounds[document - self.documents.start])

    def arrays(self, document: int) -> tuple[Ints, list[int]]:
        """A document's tokens, and its sentence bounds counted from its first token."""
        first = self.first_token(document)
        stop = first + self.corpus.entries[document].length
        low, high = self.sentence_bounds.searchsorted([first, stop])
        return self.tokens[first:stop].copy(), (self.sentence_bounds[low : high + 1] - first).tolist()

    def text(self, document: int) -> AnalyzedText:
        tokens, bounds = self.arrays(document)
        first, entry = self.first_token(document), self.corpus.entries[document]
        text, translation = self.wording(document)
        return AnalyzedText(
            text,
            self.corpus.table.at(tokens),
            self._starts[first : first + len(tokens)].copy(),
            np.array(bounds, dtype=np.int32),
            entry.digest,
            translation,
            self._dependencies_in(range(first, first + len(tokens))) if entry.is_tagged else {},
            entry.is_tagged,
        )

    def wording(self, document: int) -> tuple[str, str]:
        """A document's text and its translation."""
        content, bounds = self._texts
        start, middle, end = bounds[2 * (document - self.documents.start) :][:3].tolist()
        return content[start:middle].decode(), content[middle:end].decode()

    def _dependencies_in(self, tokens: range) -> dict[int, tuple[int, str]]:
        if not self.dependencies:
            return {}
        return {token - tokens.start: self.dependencies[token] for token in tokens if token in self.dependencies}

    def _numbers(self, part: str) -> Ints:
        return np.frombuffer(self._read(part), dtype="<i4")

    @cached_property
    def _starts(self) -> Ints:
        return self._numbers("starts")

    @cached_property
    def _texts(self) -> tuple[bytes, Ints]:
        return self._read("texts"), np.frombuffer(self._read("text bounds"), dtype="<i8")


class Corpus:
    """It keeps its file open, and so outlives that file's removal from the cache."""

    def __init__(self, file: Path | IO[bytes], key: str = "") -> None:
        self.key = key
        """What it is cached under, or ''."""
        self._archive = zipfile.ZipFile(file)
        contents = json.loads(self.read("contents"))
        if len(self._archive.namelist()) != contents["members"] or self._archive.testzip():
            raise zipfile.BadZipFile(file)
        self.entries = list(map(Entry._make, contents["entries"]))
        self.table = FormTable(self.read)
        self._shard_bounds: list[int] = contents["shard_bounds"]

    def read(self, part: str) -> bytes:
        return self._archive.read(part)

    @cached_property
    def forms(self) -> list[Form]:
        return list(self.table.at(np.arange(len(self.table))))

    def form_counts(self) -> Iterator[tuple[Form, int]]:
        return zip(self.forms, self.totals.tolist(), strict=True)

    @cached_property
    def totals(self) -> Ints:
        """How often each form occurs."""
        return np.frombuffer(self.read("totals"), dtype="<i8")

    def shards(self) -> Iterator[Shard]:
        for number, stop in enumerate(self._shard_bounds[1:]):
            yield Shard(self, number, range(self._shard_bounds[number], stop))

    def shards_with(self, wanted: Ints) -> Iterator[Shard]:
        """The shards that hold a form for which `wanted` is true. The others are not read."""
        for shard, vocabulary in zip(self.shards(), self._vocabularies, strict=True):
            if wanted.take(vocabulary).any():
                yield shard

    @cached_property
    def _vocabularies(self) -> list[Ints]:
        return [shard.vocabulary for shard in self.shards()]

    def texts(self, documents: Iterable[int]) -> dict[int, AnalyzedText]:
        wanted = set(documents)
        return {d: shard.text(d) for shard in self.shards() for d in shard.documents if d in wanted}

    def token_arrays(self, documents: Iterable[int]) -> dict[int, tuple[Ints, list[int]]]:
        """Each document's tokens and sentence bounds, which take far less room than its text."""
        wanted = set(documents)
        return {d: shard.arrays(d) for shard in self.shards() for d in shard.documents if d in wanted}

    def documents(self) -> Iterator[Document]:
        """As raw text."""
        for shard in self.shards():
            for document in shard.documents:
                (text, translation), entry = shard.wording(document), self.entries[document]
                citation = entry.place, entry.title, entry.date, entry.period
                yield Document(entry.id, text, *citation, translation=translation)

    @cached_property
    def by_id(self) -> dict[str, Sequence[int]]:
        """The documents under each id. A file may also be named without its folder or extension."""
        exact, short = defaultdict(list), defaultdict(list)
        for document, entry in enumerate(self.entries):
            exact[entry.id].append(document)
            name = entry.id.rpartition("/")[2]
            for alias in {name, name.partition(".")[0]}:
                short[alias].append(document)
        return {**short, **exact}


@dataclass(frozen=True)
class CorpusRecipe:
    """How to get an index. It is light enough to send to workers, which open the cached file."""

    content: str
    """A digest of the documents and of the code that reads them."""
    documents: Callable[[], Iterable[Document]] | None
    """None once the index is known to be in the cache, if they are too large to send."""
    analyzer: Analyzer
    language: str
    cache: Cache
    workers: Workers
    may_estimate: bool = False
    """Whether the frequencies in a large corpus are taken from a sample, with or without an index."""

    @cached_property
    def key(self) -> str:
        return digest(self.content, self.analyzer.cache_key, self.language)

    @property
    def is_built(self) -> bool:
        return self.cache.path("corpora", self.key).exists()

    def open(self) -> Corpus:
        """The index, built first if it is missing or damaged."""
        if not self.is_built:
            stop_aside((self.cache.folder, self.key))  # all cores and a progress bar are better than waiting for it
        return cached_corpus(self.cache, self.key, self._analyzed)

    def build_aside(self) -> None:
        """Build the index in another process, which gives way to other work and ends with this one."""
        start_aside((self.cache.folder, self.key), replace(self, workers=Workers(jobs=1)).open)

    def stored(self) -> "CorpusRecipe":
        """Build the index now, and let go of the documents."""
        self.open()
        return replace(self, documents=None)

    def _analyzed(self) -> Iterator[AnalyzedBatch]:
        if self.documents is None:
            raise SenseweaveError(
                f"{self.cache.path('corpora', self.key)} is gone from the cache. Run the command again. "
                "Workers must share the cache folder."
            )
        counted = iter(progress(self.documents(), "Analyzing", unit="documents"))
        return self._then_dismissing(
            self.workers.map(partial(analyze_batch, self.analyzer, self.language), batches(counted))
        )

    def _then_dismissing(self, analyzed: Iterable[AnalyzedBatch]) -> Iterator[AnalyzedBatch]:
        """Workers hold all the words that they have met, and next comes the fitting of models, which needs the room."""
        tokens = 0
        for batch in analyzed:
            tokens += len(batch.tokens)
            yield batch
        if tokens > LARGE_TOKENS:
            self.workers.dismiss()


def cached_corpus(cache: Cache, key: str, build: Callable[[], Iterable[AnalyzedBatch]]) -> Corpus:
    path = cache.path("corpora", key)

    def open_or_build() -> Corpus:
        cache.hold(path)
        with cache.lock("corpora", key):
            with suppress(*DAMAGED):
                return Corpus(path, key)
            analyzed = build()
            with cache.writing(path) as stream:
                write_index(stream, analyzed)
            return Corpus(path, key)

    if not path.exists():
        cache.forget(key)
    return cache.remember(key, open_or_build)


def write_index(stream: IO[bytes], analyzed: Iterable[AnalyzedBatch]) -> None:
    """Nothing is compressed: a word's usages lie in most shards, and unpacking those would be most of the wait."""
    forms: dict[tuple[str, ...], int] = {}
    totals = np.zeros(0, dtype="<i8")
    entries: list[Any] = []
    shard_bounds = [0]
    with zipfile.ZipFile(stream, "w") as archive:
        for number, batch in enumerate(analyzed):
            renumber = np.array([forms.setdefault(form, len(forms)) for form in batch.forms], dtype="<i4")
            tokens = np.array(batch.tokens, dtype=np.intp)
            totals = np.pad(totals, (0, len(forms) - len(totals)))
            totals[renumber] += np.bincount(tokens, minlength=len(renumber))
            texts = [text.encode() for pair in zip(batch.texts, batch.translations, strict=True) for text in pair]
            parts = {
                "tokens": renumber[tokens].tobytes(),
                "vocabulary": renumber.tobytes(),
                "starts": np.array(batch.starts, dtype="<i4").tobytes(),
                "sentences": np.array([0, *batch.sentence_ends], dtype="<i4").tobytes(),
                "texts": b"".join(texts),
                "text bounds": np.cumsum([0, *map(len, texts)], dtype="<i8").tobytes(),
                "dependencies": _json(batch.dependencies),
            }
            for name, content in parts.items():
                archive.writestr(f"{number}/{name}", content)
            entries += batch.entries
            shard_bounds.append(len(entries))
        for name, content in (*packed_forms(forms).items(), ("totals", totals.tobytes())):
            archive.writestr(name, content)
        contents = {"entries": entries, "shard_bounds": shard_bounds, "members": len(archive.namelist()) + 1}
        archive.writestr("contents", _json(contents))


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
