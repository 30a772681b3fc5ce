"""The kind of plugin that cuts a tree."""

from abc import abstractmethod
from typing import ClassVar

from senseweave.base.arrays import Floats, Ints
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.learnable import Learnable
from senseweave.clustering.tree import Tree


class StopCriterion(Learnable):
    """Decides where a tree of merges is cut."""

    kind = "stop-criterion"
    reads_scores: ClassVar[bool] = False
    """Whether it needs the merges' scores. Random merges have none, so that baseline then stops by the default rule."""

    @abstractmethod
    def cut(self, tree: Tree, evidence: Evidence) -> int:
        """How many merges to keep, from 0 to len(tree)."""

    def finer_cut(self, tree: Tree, evidence: Evidence) -> int | None:
        """A lower cut, whose clusters are subsenses of the senses. None if this criterion has only one level."""
        return None

    def assess(self, scores: Floats, labels: Ints) -> tuple[Ints, Floats, Ints] | None:
        """For a criterion that knows what the scores mean: each new usage's cluster, its probability, and if it fits.

        `scores` has a row for each new usage, and a column for each usage that `labels` has clustered.
        """
        return None
