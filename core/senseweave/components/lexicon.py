"""The kinds of component that read dictionaries and link clusters to their senses."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from senseweave.arrays import Floats, Ints
from senseweave.components.base import Component

if TYPE_CHECKING:
    from senseweave.clustering.evidence import Evidence
    from senseweave.models.background import Background
    from senseweave.text.usage import Usage


class Definition(NamedTuple):
    """One sense of a dictionary."""

    words: Sequence[str]
    """The spellings under which it is listed."""
    id: str
    gloss: str
    examples: Sequence[str] = ()
    pos: str = ""
    entry: str = ""
    """Tells homographs apart, where each numbers its senses from 1."""
    keys: Sequence[str] = ()
    """Other ids by which tagged corpora name it, such as WordNet's sense keys."""
    synonyms: Sequence[str] = ()

    @property
    def description(self) -> str:
        """What an encoder reads: a few synonyms, then the gloss."""
        return ": ".join(filter(None, [", ".join(self.synonyms[:4]), self.gloss]))


@dataclass(frozen=True)
class KnownSense:
    """A sense that the word is known to have, as a linker sees it."""

    glosses: Sequence[Usage]
    """Each phrase of its gloss, in the gloss's language, as a usage whose target is the whole phrase."""
    gloss_as_context: Usage | None
    """The word with its gloss as context, or as translation. None if the gloss is foreign to the usages."""
    examples: Sequence[Usage]
    rank: int
    """Its position from 0, in a dictionary that lists common senses first. Otherwise 0."""


class Links(NamedTuple):
    """A value for each cluster."""

    nearest: Ints
    """The position of the known sense that it is most like."""
    novelty: Floats
    """From 0 to 1, on one scale for all words."""
    is_new: Ints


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


class Linker(Component):
    """Links each cluster to a known sense, or calls it new."""

    kind = "linker"
    needs_senses: ClassVar[bool] = True

    @abstractmethod
    def link(self, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
        """There is at least one known sense, unless `needs_senses` is false."""

    def prepare(self, usages: Sequence[Usage], senses: Sequence[KnownSense], background: Background) -> None:
        """See all words' usages and senses first, in the main process, to run a model on them in batches."""
