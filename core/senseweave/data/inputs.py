"""A set of input paths, and what their files hold."""

import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from senseweave.base.arrays import Arrays, pack_json, unpack_json
from senseweave.base.cache import Cache
from senseweave.base.errors import InputError, SenseweaveError, first_few
from senseweave.base.feedback import Once
from senseweave.base.files.encodings import checked_encoding, readable_name
from senseweave.base.files.folders import folder_files
from senseweave.base.files.sources import Source, check_readable, is_encodable
from senseweave.base.fingerprint import digest, path_digest
from senseweave.base.parallel import Workers
from senseweave.components.registry import registry
from senseweave.data.gold import Annotations, split_off_senses
from senseweave.data.naming import with_words
from senseweave.data.offsets import recounted
from senseweave.data.reader import Reader
from senseweave.data.recognition import usable
from senseweave.data.survey import Survey, numbered_sources, report, take_survey
from senseweave.text.analyzer import Analyzer
from senseweave.text.corpus import CorpusRecipe
from senseweave.text.language import recognize_language
from senseweave.text.records import Document, Record


@dataclass(frozen=True)
class Inputs:
    paths: Sequence[Path]
    cache: Cache
    reader: Reader | None = None
    are_periods: bool = False
    encoding: str | None = None
    stated_language: str | None = None

    @cached_property
    def hashes(self) -> dict[str, str]:
        return {str(path): _content_digest(Path(path)) for path in self.paths}

    @cached_property
    def survey(self) -> Survey:
        candidates = [self.reader] if self.reader else usable(Reader)
        paths = [Path(path) for path in self.hashes]
        readers = [reader.cache_key for reader in candidates]
        key = digest(self._content, self._encoding, readers, [_passed_over(path) for path in paths])
        survey = Survey(*self._cached(key, lambda: take_survey(paths, candidates, self.reader, self._encoding)))
        report(survey, encoding_was_given=bool(self.encoding))
        return survey

    @cached_property
    def key(self) -> str:
        readers = sorted(reader.cache_key for reader in self._readers.values())
        return digest(self._content, self.are_periods, self._encoding, readers)

    def language(self) -> str:
        def texts() -> Iterator[str]:
            for document in self.documents():
                gap = " " if any(token.space_after for sentence in document.sentences[:5] for token in sentence) else ""
                yield document.text or gap.join(
                    t.form.surface for sentence in document.sentences[:20] for t in sentence
                )

        return str(self._cached(digest(self.key, "language"), lambda: recognize_language(texts())))

    def records(self) -> list[Record]:
        records: list[Record] = []
        for slot, items in itertools.groupby(self._read(Record), key=lambda item: item[0]):
            name, encoding = slot.split(" ", 2)[2], self.survey.encodings[slot] or "utf-8"
            records += recounted([record for _, record in items], name, encoding)
        return with_words(records, self.stated_language)

    def documents(self) -> Iterator[Document]:
        """The documents of a corpus, or those that the rows of a usage table make up. They hold no gold."""
        if not self.survey.gives_documents:
            yield from record_documents(self.records())
            return
        self.cache.hold(self.cache.path("gold", self.key))
        gold, attributes = [], []
        for number, (_, tagged) in enumerate(self._read(Document)):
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
        self.cache.hold(self.cache.path("gold", self.key))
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

    @cached_property
    def _encoding(self) -> str | None:
        return checked_encoding(self.encoding) if self.encoding else None

    @cached_property
    def _once(self) -> Once:
        """The files may be read several times, and their readers say the same each time."""
        return Once()

    def _sources(self) -> Iterator[tuple[str, Source]]:
        for number, path in enumerate(map(Path, self.hashes)):
            yield from numbered_sources(path, number)

    def _read(self, expected: type) -> Iterator[tuple[str, Any]]:
        """Each record or document, after the slot of its file."""
        count = 0
        for slot, source in self._sources():
            if slot in self.survey.readers:
                reader = self._readers[self.survey.readers[slot]]
                with reader.blamed(), self._once.applied():
                    for item in reader.read(replace(source, known_encoding=self.survey.encodings[slot])):
                        if not isinstance(item, expected):
                            raise reader.fault(f"must give {expected.__name__}s, not {type(item).__name__}.")
                        count += 1
                        if self.are_periods and not item.period:
                            item = replace(item, period=self._period(slot))
                        yield slot, item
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


def _content_digest(path: Path) -> str:
    """In a folder, only the files that are read count, so a result that is saved there changes nothing."""
    check_readable(path)
    if not is_encodable(str(path)):  # results record their inputs' paths
        raise InputError(f"{readable_name(str(path))}: this name is not in UTF-8. Rename it, or give its folder.")
    if path.is_dir():
        return digest([(name, path_digest(file)) for name, file in folder_files(path)])
    return path_digest(path)


def _passed_over(path: Path) -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    if path.is_dir():
        deque(folder_files(path, lambda name, reason: found.append((name, reason))), maxlen=0)
    return found


def record_documents(records: Sequence[Record]) -> Iterator[Document]:
    """Rows that share a `document` make one document. Any other distinct text is its own."""
    texts: dict[str, set[str]] = {}
    for record in records:
        texts.setdefault(record.document, set()).add(record.text)
    yield from (Document("", text) for text in sorted(texts.pop("", ())))
    yield from (Document(name, "\n".join(sorted(texts[name]))) for name in sorted(texts))
