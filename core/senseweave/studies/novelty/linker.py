"""The kind of plugin that links clusters to known senses."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from senseweave.base.arrays import Floats, Ints
from senseweave.clustering.evidence import Evidence
from senseweave.components.component import Component
from senseweave.models.background import Background
from senseweave.text.usage import Usage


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


class Linker(Component):
    """Links each cluster to a known sense, or calls it new."""

    kind = "linker"
    needs_senses: ClassVar[bool] = True

    @abstractmethod
    def link(self, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
        """There is at least one known sense, unless `needs_senses` is false."""

    def prepare(self, usages: Sequence[Usage], senses: Sequence[KnownSense], background: Background) -> None:
        """See all words' usages and senses first, in the main process, to run a model on them in batches."""
