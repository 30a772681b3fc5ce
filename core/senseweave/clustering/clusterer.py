"""The kinds of plugin that make, improve and judge a clustering."""

from abc import abstractmethod
from typing import ClassVar

from senseweave.base.arrays import Floats, Ints
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.tree import Tree
from senseweave.components.component import Component


class Clusterer(Component):
    """Groups the usages of one word."""

    kind = "clusterer"
    needs_views: ClassVar[bool] = True
    builds_tree: ClassVar[bool] = False
    is_baseline: ClassVar[bool] = False
    """Whether it ignores the usages. It then gets all of them, with no sample drawn and no repeats collapsed."""

    @abstractmethod
    def cluster(self, evidence: Evidence) -> Tree | Ints | Floats:
        """A `Tree` if `builds_tree`; otherwise a label a usage, or memberships (usages by clusters)."""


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
