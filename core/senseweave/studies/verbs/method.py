"""The kinds of component that split a verb's senses by its nouns."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from senseweave.base.arrays import Floats, Ints, Matrix
from senseweave.clustering.tree import Tree
from senseweave.components.component import Component
from senseweave.studies.verbs.frames import VerbFrames


class NounClusters(NamedTuple):
    nouns: Sequence[str]
    """Lemmas: the `noun` or `head` of fillers, and any others that the method brings in."""
    is_filler: Sequence[bool]
    labels: Ints
    tree: Tree | None = None


class VerbMethod(Component):
    """Clusters the nouns that go with a verb."""

    kind = "verb-method"
    scored_by: ClassVar[str] = "error-rates"
    """The protocol that compares its clusters with gold nouns."""

    @abstractmethod
    def cluster(self, verb: VerbFrames) -> NounClusters:
        """The verb has at least one filler in its focus case."""


class Measure(Component):
    """A measure of how strongly two words go together."""

    kind = "measure"

    @abstractmethod
    def associations(self, counts: Matrix, columns: Sequence[int]) -> Floats:
        """From sparse counts (contexts by words), every word's association with these words, from -1 to 1."""


def associations(measure: Measure, counts: Matrix, columns: Sequence[int]) -> Floats:
    """Call a measure, and check what it returns."""
    with measure.blamed():
        values = np.array(measure.associations(counts, list(columns)), dtype=np.float64)
    if values.shape != (counts.shape[1], len(columns)) or not (np.abs(values) <= 1 + 1e-6).all():
        raise measure.fault("must return a value from -1 to 1 for each word and each chosen column.")
    return values.round(12)
