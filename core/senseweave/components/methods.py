"""The kinds of component that make up a pipeline."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from senseweave.arrays import Arrays, Floats, Ints
from senseweave.components.base import Component

if TYPE_CHECKING:
    from senseweave.clustering.evidence import Evidence
    from senseweave.clustering.space import Vectors
    from senseweave.clustering.tree import Tree
    from senseweave.models.background import Background
    from senseweave.text.usage import Usage

Rescale = Callable[[Floats], Floats]
Combine = Callable[[Floats], Floats]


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


class Normalizer(Component):
    """Puts one view's similarities on a scale that other views share."""

    kind = "normalizer"

    @abstractmethod
    def fit(self, similarities: Floats) -> Rescale:
        """From the cosines of all pairs of distinct usages, make a function that rescales any cosines."""


class Combiner(Component):
    """Makes one score out of the views' normalized similarities."""

    kind = "combiner"

    @abstractmethod
    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        """Make a function from scores (a row a view, a column a pair) to one score a pair.

        `pairs` maps each view's label, in row order, to its normalized scores for all pairs of usages.
        """

    @property
    def locks_views(self) -> bool:
        """Whether a cluster is only compared in the view that made it. Other views then score -inf."""
        return False

    def check_views(self, labels: Sequence[str]) -> None:
        """Raise ValueError if the parameters do not suit a pipeline with these views."""


class Clusterer(Component):
    """Groups the usages of one word."""

    kind = "clusterer"
    needs_views: ClassVar[bool] = True
    builds_tree: ClassVar[bool] = False

    @abstractmethod
    def cluster(self, evidence: Evidence) -> Tree | Ints | Floats:
        """A `Tree` if `builds_tree`; otherwise a label a usage, or memberships (usages by clusters)."""


class StopCriterion(Component):
    """Decides where a tree of merges is cut."""

    kind = "stop-criterion"
    reads_scores: ClassVar[bool] = False
    """Whether it needs the merges' scores. Random merges have none, so that baseline then stops by the default rule."""

    @abstractmethod
    def cut(self, tree: Tree, evidence: Evidence) -> int:
        """How many merges to keep, from 0 to len(tree)."""


class Refiner(Component):
    """Improves a clustering after the cut."""

    kind = "refiner"

    @abstractmethod
    def refine(self, labels: Ints, evidence: Evidence) -> Ints | Floats:
        """New labels, or memberships (usages by clusters). Label 0 is the largest cluster."""


class Selector(Component):
    """Judges a clustering without gold senses, so that the best of several can be kept."""

    kind = "selector"

    @abstractmethod
    def score(self, labels: Ints, evidence: Evidence) -> float:
        """Higher is better."""


class Preset(Component):
    """A ready-made pipeline."""

    kind = "preset"

    @abstractmethod
    def pipeline(self, language: str) -> Mapping[str, Any]:
        """The `pipeline` section of a spec."""

    def novelty(self, language: str) -> Mapping[str, Any]:
        """The `pipeline` and `linker` sections with which `novel` looks for new senses."""
        return {"pipeline": self.pipeline(language), "linker": "tanaka"}
