"""The kind of plugin that reads a file format."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from senseweave.base.files.sources import Source
from senseweave.components.component import Component
from senseweave.text.records import Document, Record


class KeyLine(NamedTuple):
    """One usage's labels in a key."""

    word: str
    id: str
    labels: Mapping[str, float]
    period: str = ""
    novelty: float | None = None


class Reader(Component):
    """Reads one file format, as usages or as documents."""

    kind = "reader"
    priority: ClassVar[int] = 0
    """Of the readers that recognize a file, the one with the highest priority reads it."""
    gives_documents: ClassVar[bool] = False

    @abstractmethod
    def recognizes(self, source: Source) -> bool:
        """Judge by `source.suffix` and `source.head`."""

    @abstractmethod
    def read(self, source: Source) -> Iterable[Record] | Iterable[Document]:
        """`Document`s if `gives_documents`, otherwise `Record`s."""

    def key_lines(self, source: Source, as_gold: bool) -> Iterable[KeyLine] | None:
        """The labels in a file, if this format has a kind of key of its own and the file is one."""
        return None

    def coarser_sense(self, sense: str, grain: str) -> str | None:
        """A sense id cut down to `major` or `middle`, if it is one of this format's hierarchical ids."""
        return None
