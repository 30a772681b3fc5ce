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
    """How many senses of its part of speech come before it, in a dictionary that lists common ones first. Else 0."""
    word: str = ""
    description: str = ""
    """A few synonyms, then the whole gloss."""
    pos: Sequence[str] = ()
    """Its Universal Dependencies parts of speech, if the dictionary gives any."""
    is_homograph: bool = False
    """Whether it belongs to another entry than the likeliest one with this spelling."""


class Links(NamedTuple):
    """A value for each cluster."""

    nearest: Ints
    """The position of the known sense that it is most like."""
    novelty: Floats
    """From 0 to 1, on one scale for all words."""
    is_new: Ints


class Judgement(NamedTuple):
    """A value for each usage."""

    probabilities: Floats
    """A column for each known sense, and a last one for none of them. Each row adds up to 1."""
    labels: Ints
    """The clusters that take the place of the pipeline's."""


class Linker(Component):
    """Links each cluster to a known sense, or calls it new."""

    kind = "linker"
    needs_senses: ClassVar[bool] = True
    reads_foreign_glosses: ClassVar[bool] = True

    @abstractmethod
    def link(self, labels: Ints, evidence: Evidence, senses: Sequence[KnownSense]) -> Links:
        """There is at least one known sense, unless `needs_senses` is false."""

    def judge(self, evidence: Evidence, senses: Sequence[KnownSense]) -> Judgement | None:
        """Judge each usage first, and say which clusters to link. By default, the pipeline's are linked."""
        return None

    def prepare(self, usages: Sequence[Usage], senses: Sequence[KnownSense], background: Background) -> None:
        """See all words' usages and senses first, in the main process, to run a model on them in batches."""
