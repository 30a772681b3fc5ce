"""A set of input paths: which reader suits each file, and what the files hold."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from senseweave.base.arrays import Arrays, pack_json, unpack_json
from senseweave.base.cache import Cache
from senseweave.base.errors import InputError, SenseweaveError, first_few
from senseweave.base.feedback import log, progress
from senseweave.base.files.sources import Source, sources
from senseweave.base.fingerprint import digest, path_digest
from senseweave.base.parallel import Workers
from senseweave.components.registry import registry
from senseweave.data.gold import Annotations, split_off_senses
from senseweave.data.reader import Reader
from senseweave.data.recognition import recognize, usable
from senseweave.text.analyzer import Analyzer
from senseweave.text.corpus import CorpusRecipe
from senseweave.text.language import recognize_language
from senseweave.text.records import Document, Record


class Survey(NamedTuple):
    readers: dict[str, str]
    """The reader's name, for each file that is read."""
    skipped: list[str]
    gives_documents: bool
    encodings: dict[str, str | None]


@dataclass(frozen=True)
class Inputs:
    paths: Sequence[Path]
    cache: Cache
    reader: Reader | None = None
    are_periods: bool = False
    encoding: str | None = None

    @cached_property
    def hashes(self) -> dict[str, str]:
        return {str(path): path_digest(path) for path in self.paths}

    @cached_property
    def survey(self) -> Survey:
        candidates = [self.reader] if self.reader else usable(Reader)
        key = digest(self._content, [reader.cache_key for reader in candidates])
        survey = Survey(*self._cached(key, lambda: self._take_survey(candidates)))
        if survey.skipped:
            what = "documents" if survey.gives_documents else "usages"
            log.warning(
                "These files hold no %s in a known format, and were not read: %s", what, first_few(survey.skipped)
            )
        return survey

    @cached_property
    def key(self) -> str:
        return digest(self._content, self.are_periods, sorted(reader.cache_key for reader in self._readers.values()))

    def language(self) -> str:
        def texts() -> Iterator[str]:
            for document in self.documents():
                gap = " " if any(token.space_after for sentence in document.sentences[:5] for token in sentence) else ""
                yield document.text or gap.join(
                    t.form.surface for sentence in document.sentences[:20] for t in sentence
                )

        return str(self._cached(digest(self.key, "language"), lambda: recognize_language(texts())))

    def records(self) -> list[Record]:
        return list(self._read(Record))

    def documents(self) -> Iterator[Document]:
        """The documents of a corpus, or those that the rows of a usage table make up. They hold no gold."""
        if not self.survey.gives_documents:
            yield from record_documents(self.records())
            return
        gold, attributes = [], []
        for number, tagged in enumerate(self._read(Document)):
            document, senses = split_off_senses(tagged)
            if senses:
                gold.append((number, list(senses.items())))
            if document.attributes:
                attributes.append((number, dict(document.attributes)))
                document = replace(document, attributes={})
            yield document
        self.cache.store("gold", self.key, {"senses": pack_json(gold), "attributes": pack_json(attributes)})

    def annotations(self) -> Annotations:
        """A corpus's sense tags and attributes, which are put aside whenever its documents have all been read."""
        if (stored := self.cache.load("gold", self.key)) is None:
            deque(self.documents(), maxlen=0)
            stored = self.cache.load("gold", self.key)
        if stored is None:
            raise SenseweaveError(f"{self.cache.folder}: the cache was emptied during this run. Run the command again.")
        senses = {document: dict(tagged) for document, tagged in unpack_json(stored["senses"])}
        return Annotations(senses, dict(unpack_json(stored["attributes"])))

    def recipe(self, analyzer: Analyzer, language: str, workers: Workers) -> CorpusRecipe:
        # A bound method would lead from a view's background to these inputs, and so to their gold.
        return CorpusRecipe(self.key, lambda: self.documents(), analyzer, language, self.cache, workers)

    @property
    def _content(self) -> list[tuple[str, str]]:
        return [(Path(path).name, content) for path, content in self.hashes.items()]

    @cached_property
    def _readers(self) -> dict[str, Reader]:
        return {name: self.reader or registry().get(Reader, name)() for name in set(self.survey.readers.values())}

    def _sources(self) -> Iterator[tuple[str, Source]]:
        for number, path in enumerate(map(Path, self.hashes)):
            yield from ((f"{number} {source.name}", source) for source in sources(path))

    def _read(self, expected: type) -> Iterator[Any]:
        count = 0
        for slot, source in self._sources():
            if slot in self.survey.readers:
                reader = self._readers[self.survey.readers[slot]]
                with reader.blamed():
                    for item in reader.read(replace(source, known_encoding=self.survey.encodings[slot])):
                        if not isinstance(item, expected):
                            raise reader.fault(f"must give {expected.__name__}s, not {type(item).__name__}.")
                        count += 1
                        yield replace(item, period=self._period(slot)) if self.are_periods and not item.period else item
        if not count:
            raise InputError(
                f"{first_few(self.paths)}: there are no {'usages' if expected is Record else 'texts'} here."
            )

    def _period(self, slot: str) -> str:
        number = int(slot.partition(" ")[0])
        return f"{number + 1}: {self._content[number][0]}"

    def _cached(self, key: str, compute: Any) -> Any:
        def build() -> Arrays:
            return {"value": pack_json(compute())}

        return unpack_json(self.cache.fetch("surveys", key, build)["value"])

    def _take_survey(self, candidates: list[Reader]) -> Survey:
        found, encodings = [], {}
        for slot, source in progress(self._sources(), "Reading", unit="files"):
            reader = self.reader or recognize(source, source.name, candidates)
            if reader is None and source.alone:
                raise _unrecognized(source)
            if reader or source.encoding is None or source.head.strip():
                found.append((slot, source.name, source.alone, reader))
                encodings[slot] = source.encoding
        kinds = {reader.gives_documents for *_, reader in found if reader}
        if not kinds:
            names = first_few(name for _, name, *_ in found) or "no files"
            raise InputError(f"{first_few(self.paths)}: nothing here is in a format that can be read ({names}).")
        gives_documents = kinds == {True}
        used = {slot: r.name for slot, _, _, r in found if r and r.gives_documents == gives_documents}
        for slot, name, alone, _ in found:
            if alone and slot not in used:
                raise InputError(f"{name}: this is a corpus, but other inputs are usages. Give it as the background.")
        return Survey(used, [name for slot, name, *_ in found if slot not in used], gives_documents, encodings)


def record_documents(records: Sequence[Record]) -> Iterator[Document]:
    """Rows that share a `document` make one document. Any other distinct text is its own."""
    texts: dict[str, set[str]] = {}
    for record in records:
        texts.setdefault(record.document, set()).add(record.text)
    yield from (Document("", text) for text in sorted(texts.pop("", ())))
    yield from (Document(name, "\n".join(sorted(texts[name]))) for name in sorted(texts))


def _unrecognized(source: Source) -> InputError:
    if source.suffix in (".xlsx", ".xls", ".ods", ".docx", ".doc", ".pdf") or source.encoding is None:
        return source.error(None, "this is not a text file. Save it as CSV or as plain text.")
    if not source.head.strip():
        return source.error(None, "the file is empty.")
    first = source.head.strip().partition("\n")[0][:80]
    return source.error(
        1,
        f"the format is not recognized. A usage table needs a header with the columns 'word' and 'text', but "
        f"this begins {first!r}. `senseweave plugins list reader` shows the other formats.",
    )
