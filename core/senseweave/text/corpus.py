"""The corpus index: analyzed once, kept in one compressed file, and read a shard at a time."""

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
from senseweave.base.atomic import atomic_file
from senseweave.base.cache import DAMAGED, Cache
from senseweave.base.errors import SenseweaveError
from senseweave.base.feedback import progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.text.analysis import analyze_batch, batches
from senseweave.text.analyzer import Analyzer
from senseweave.text.records import Document
from senseweave.text.tokens import AnalyzedText, Form, search_key


class Entry(NamedTuple):
    """A document's citation, the digest of its content, and its length in tokens."""

    id: str
    place: str
    title: str
    date: str
    period: str
    digest: str
    length: int
    is_tagged: bool = False


class Shard:
    """Consecutive documents. Token positions count from the start of the shard."""

    def __init__(self, corpus: "Corpus", archive: zipfile.ZipFile, number: int, documents: range) -> None:
        self.corpus, self.documents = corpus, documents
        self._read: Callable[[str], bytes] = lambda part: archive.read(f"{number}/{part}")
        lengths = [corpus.entries[document].length for document in documents]
        self.document_bounds: Ints = np.cumsum([0, *lengths])

    @cached_property
    def tokens(self) -> Ints:
        """Indices into the corpus's forms."""
        return np.frombuffer(self._read("tokens"), dtype="<i4")

    @cached_property
    def vocabulary(self) -> Ints:
        """The forms that occur here, each once."""
        return np.frombuffer(self._read("vocabulary"), dtype="<i4")

    @cached_property
    def sentence_bounds(self) -> Ints:
        return np.concatenate([[0], np.frombuffer(self._read("sentences"), dtype="<i4")])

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
        low, high = np.searchsorted(self.sentence_bounds, [first, stop])
        return self.tokens[first:stop].copy(), (self.sentence_bounds[low : high + 1] - first).tolist()

    def text(self, document: int) -> AnalyzedText:
        tokens, bounds = self.arrays(document)
        first = self.first_token(document)
        return AnalyzedText(
            self._texts[document - self.documents.start],
            list(map(self.corpus.forms.__getitem__, tokens.tolist())),
            self._starts[first : first + len(tokens)].copy(),
            np.array(bounds, dtype=np.int32),
            self.corpus.entries[document].digest,
            self._translations[document - self.documents.start],
            self._dependencies_in(range(first, first + len(tokens))),
            self.corpus.entries[document].is_tagged,
        )

    def _dependencies_in(self, tokens: range) -> dict[int, tuple[int, str]]:
        if not self.dependencies:
            return {}
        return {token - tokens.start: self.dependencies[token] for token in tokens if token in self.dependencies}

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum(np.frombuffer(self._read("steps"), dtype="<i4"), dtype=np.int32)

    @cached_property
    def _texts(self) -> list[str]:
        return list(json.loads(self._read("texts")))

    @cached_property
    def _translations(self) -> list[str]:
        return list(json.loads(self._read("translations")))


class Corpus:
    def __init__(self, path: Path) -> None:
        self.path = path
        with zipfile.ZipFile(path) as archive:
            contents = json.loads(archive.read("contents"))
            if len(archive.namelist()) != contents["members"] or archive.testzip():
                raise zipfile.BadZipFile(path)
        self.forms = [Form(*form) for form in contents["forms"]]
        self.entries = [Entry(*entry) for entry in contents["entries"]]
        self._shard_bounds: list[int] = contents["shard_bounds"]

    def shards(self) -> Iterator[Shard]:
        with zipfile.ZipFile(self.path) as archive:
            for number, stop in enumerate(self._shard_bounds[1:]):
                yield Shard(self, archive, number, range(self._shard_bounds[number], stop))

    def shards_with(self, wanted: Ints) -> Iterator[Shard]:
        """The shards that hold a form for which `wanted` is true. The others are not read."""
        for shard, vocabulary in zip(self.shards(), self._vocabularies, strict=True):
            if wanted[vocabulary].any():
                yield shard

    @cached_property
    def _vocabularies(self) -> list[Ints]:
        return [shard.vocabulary for shard in self.shards()]

    @cached_property
    def forms_by_key(self) -> dict[str, list[int]]:
        """The forms under the search key of each lemma, dictionary spelling and surface."""
        found = defaultdict(list)
        for number, form in enumerate(self.forms):
            for key in {search_key(form.lemma), search_key(form.base), search_key(form.surface)}:
                found[key].append(number)
        return dict(found)

    def texts(self, documents: Iterable[int]) -> dict[int, AnalyzedText]:
        wanted = set(documents)
        return {d: shard.text(d) for shard in self.shards() for d in shard.documents if d in wanted}

    def token_arrays(self, documents: Iterable[int]) -> dict[int, tuple[Ints, list[int]]]:
        """Each document's tokens and sentence bounds, which take far less room than its text."""
        wanted = set(documents)
        return {d: shard.arrays(d) for shard in self.shards() for d in shard.documents if d in wanted}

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

    @cached_property
    def key(self) -> str:
        return digest(self.content, self.analyzer.cache_key, self.language)

    def open(self) -> Corpus:
        """The index, built first if it is missing or damaged."""
        path = self.cache.path("corpora", self.key)
        if not path.exists():
            self.cache.forget(self.key)
        return self.cache.remember(self.key, lambda: self._open_or_build(path))

    def stored(self) -> "CorpusRecipe":
        """Build the index now, and let go of the documents."""
        self.open()
        return replace(self, documents=None)

    def _open_or_build(self, path: Path) -> Corpus:
        with self.cache.lock("corpora", self.key):
            with suppress(*DAMAGED):
                return Corpus(path)
            if self.documents is None:
                raise SenseweaveError(
                    f"{path} is gone from the cache. Run the command again. Workers must share the cache folder."
                )
            with atomic_file(path) as stream:
                _write_index(stream, self.documents(), self.analyzer, self.language, self.workers)
            return Corpus(path)


def _write_index(
    stream: IO[bytes], documents: Iterable[Document], analyzer: Analyzer, language: str, workers: Workers
) -> None:
    forms: dict[tuple[str, ...], int] = {}
    entries: list[Any] = []
    shard_bounds = [0]
    counted = iter(progress(documents, "Analyzing", unit="documents"))
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, batch in enumerate(workers.map(partial(analyze_batch, analyzer, language), batches(counted))):
            renumber = np.array([forms.setdefault(form, len(forms)) for form in batch.forms], dtype="<i4")
            parts = {
                "tokens": renumber[np.array(batch.tokens, dtype=np.intp)].tobytes(),
                "vocabulary": renumber.tobytes(),
                "steps": np.diff(batch.starts, prepend=0).astype("<i4").tobytes(),  # these compress well
                "sentences": np.array(batch.sentence_ends, dtype="<i4").tobytes(),
                **{name: _json(getattr(batch, name)) for name in ("texts", "translations", "dependencies")},
            }
            for name, content in parts.items():
                archive.writestr(f"{number}/{name}", content)
            entries += batch.entries
            shard_bounds.append(len(entries))
        members = len(archive.namelist()) + 1
        contents = {"forms": list(forms), "entries": entries, "shard_bounds": shard_bounds, "members": members}
        archive.writestr("contents", _json(contents))


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
