"""A dictionary file: read by whichever plugin recognizes it, cached, and looked up by word."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from senseweave.base.arrays import Arrays, pack_json, unpack_json
from senseweave.base.cache import Cache
from senseweave.base.errors import InputError
from senseweave.base.files.sources import check_readable
from senseweave.base.fingerprint import digest, path_digest
from senseweave.data.dictionary import Definition, Dictionary
from senseweave.data.recognition import recognize, usable
from senseweave.text.language import recognize_language
from senseweave.text.records import Document
from senseweave.text.targets import split_pos


@dataclass(frozen=True)
class Lexicon:
    path: Path
    reader: Dictionary
    key: str
    cache: Cache

    @classmethod
    def open(cls, path: Path, cache: Cache) -> "Lexicon":
        check_readable(path)
        if (reader := recognize(path, str(path), usable(Dictionary))) is None:
            raise InputError(
                f"{path}: this is not a dictionary in a known format. A table needs the columns 'word' and 'gloss'. "
                "`senseweave plugins list dictionary` shows the other formats."
            )
        return cls(path, reader, digest(path_digest(path), reader.cache_key), cache)

    @property
    def language(self) -> str:
        """That of the glosses."""
        return self._contents[0]

    def look_up(self, asked: str, reading: str = "") -> list[Definition]:
        """`bank.n` gives the noun's senses. Ids that an earlier homograph has used get their entry's name."""
        word, pos = split_pos(asked)
        index = self._contents[2]
        found = index.get(_folded(asked)) or [
            each for each in index.get(_folded(word), []) if not (pos and each.pos) or pos in each.pos.split()
        ]
        if reading:
            found = [each for each in found if reading in each.words]
        found = sorted(found, key=lambda each: _rank(each, word))
        return [each if each.entry == found[0].entry else each._replace(id=f"{each.entry}:{each.id}") for each in found]

    def lists(self, spelling: str) -> bool:
        return _folded(spelling) in self._contents[2]

    @property
    def has_examples(self) -> bool:
        return any(each.examples for each in self._contents[1])

    def glosses(self) -> Iterator[Document]:
        return (Document("", gloss) for gloss in sorted({each.gloss for each in self._contents[1]}))

    @property
    def _contents(self) -> tuple[str, list[Definition], dict[str, list[Definition]]]:
        def load() -> tuple[str, list[Definition], dict[str, list[Definition]]]:
            language, rows = unpack_json(self.cache.fetch("dictionaries", self.key, self._read)["contents"])
            definitions = [Definition(*row) for row in rows]
            index: dict[str, list[Definition]] = {}
            for definition in definitions:
                for word in dict.fromkeys(map(_folded, definition.words)):
                    index.setdefault(word, []).append(definition)
            return language, definitions, index

        return self.cache.remember(self.key, load)

    def _read(self) -> Arrays:
        with self.reader.blamed():
            definitions = list(self.reader.read(self.path))
        if not definitions:
            raise InputError(f"{self.path}: this dictionary has no senses.")
        return {"contents": pack_json([recognize_language(each.gloss for each in definitions), definitions])}


def _rank(definition: Definition, word: str) -> int:
    """Without ranks, a word's own entries come before those that only list it as another spelling."""
    spellings = [_folded(each) for each in definition.words]
    position = spellings.index(_folded(word)) if _folded(word) in spellings else 0
    if position < len(definition.ranks):
        return definition.ranks[position]
    return 1 if position and definition.entry else 0


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).replace("_", " ").strip().lower()
