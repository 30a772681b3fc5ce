"""The kind of plugin that turns usages into vectors."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from senseweave.base.arrays import Arrays, Floats
from senseweave.clustering.space import Vectors
from senseweave.components.component import Component
from senseweave.models.background import Background
from senseweave.text.usage import Usage


class View(Component):
    """Turns the usages of one word into vectors."""

    kind = "view"
    names_senses: ClassVar[bool] = False
    """Whether its features are words good enough to name a sense by."""

    @abstractmethod
    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        """One row a usage: a list of {feature: weight}, a matrix, or a `NamedMatrix`."""

    def fit(self, background: Background) -> Arrays:
        """Learn arrays from the background. `background.fitted(self)` runs this once and caches it."""
        return {}

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        """See the usages of all words first, in the main process, to run a model on them in batches."""

    def rough_vectors(self, usages: Sequence[Usage], background: Background) -> Floats | None:
        """For a slow view, a far quicker stand-in: dense rows of about unit length, up to a few thousand wide.

        Of a frequent word's usages beyond the sample, most are then placed by these alone.
        """
        return None

    def near_synonyms(self, usages: Sequence[Usage], background: Background) -> list[str]:
        """Words that mean what the target does in these usages, the best first, if the view can tell."""
        return []

    def models(self, language: str) -> dict[str, str]:
        """The pretrained models that it uses, each with its revision, to be recorded in results."""
        return {}
