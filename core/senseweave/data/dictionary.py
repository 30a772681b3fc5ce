"""The kind of plugin that reads a dictionary format."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from senseweave.components.component import Component


class Definition(NamedTuple):
    """One sense of a dictionary."""

    words: Sequence[str]
    """The spellings under which it is listed."""
    id: str
    gloss: str
    examples: Sequence[str] = ()
    pos: str = ""
    """A Universal Dependencies part of speech, or several with spaces between them."""
    entry: str = ""
    """Tells homographs apart, where each numbers its senses from 1."""
    keys: Sequence[str] = ()
    """Other ids by which tagged corpora name it, such as WordNet's sense keys."""
    synonyms: Sequence[str] = ()
    ranks: Sequence[int] = ()
    """A number for each of `words`. Of the entries that share a spelling, the one with the lowest comes first."""

    @property
    def description(self) -> str:
        """What an encoder reads: a few synonyms, then the gloss."""
        return ": ".join(filter(None, [", ".join(self.synonyms[:4]), self.gloss]))


class Dictionary(Component):
    """Reads one dictionary format."""

    kind = "dictionary"
    priority: ClassVar[int] = 0
    lists_common_senses_first: ClassVar[bool] = True

    @abstractmethod
    def recognizes(self, path: Path) -> bool:
        """The path may be a file or a folder."""

    @abstractmethod
    def read(self, path: Path) -> Iterable[Definition]:
        """Each word's senses in the dictionary's own order."""
