"""Teaching a pipeline's steps. Nothing here is handed any word but the training words."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from senseweave.base.arrays import Floats, Ints, read_only
from senseweave.base.errors import SpecError
from senseweave.base.fingerprint import digest
from senseweave.clustering.clusterer import Clusterer
from senseweave.clustering.combiner import Combine, Combiner
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.formulas import Linear, Weighted
from senseweave.clustering.learnable import Learnable
from senseweave.clustering.normalizer import Normalizer, Rescale
from senseweave.clustering.pipeline import Method, Pipeline, Selection
from senseweave.clustering.runner import WordRunner
from senseweave.clustering.steps import run_clusterer
from senseweave.clustering.tree import Tree

L = TypeVar("L", bound=Learnable)


@dataclass(frozen=True, eq=False)
class TrainingWord:
    """A word's usages that have a gold sense. Pairs of usages come in the order of SciPy's condensed matrices."""

    name: str
    evidence: Evidence
    senses: Ints
    """Each usage's gold sense, numbered from 0."""
    clusterer: Clusterer

    @cached_property
    def same_sense(self) -> NDArray[np.bool_]:
        first, second = np.triu_indices(len(self.senses), 1)
        return read_only(self.senses[first] == self.senses[second])

    @property
    def cosines(self) -> dict[str, Floats]:
        """For a normalizer: each view's cosines of all pairs."""
        pairs = np.triu_indices(len(self.senses), 1)
        return {label: space.cosines()[pairs] for label, space in self.evidence.spaces.items()}

    @property
    def scores(self) -> dict[str, Floats]:
        """For a combiner: each view's normalized scores of all pairs."""
        return dict(self.evidence.fusion.normalized_pairs())

    @cached_property
    def tree(self) -> Tree:
        """For a stop criterion: the tree that it would cut."""
        result = run_clusterer(self.clusterer, self.evidence)
        if not isinstance(result, Tree):
            raise SpecError(f"the clusterer '{self.clusterer.name}' builds no tree to learn from.")
        return result


class Lesson(NamedTuple):
    """A training word, before any pipeline has looked at it."""

    name: str
    runner: WordRunner
    senses: Ints


class _Unscaled(Normalizer):
    """Stands in for a normalizer that has yet to learn."""

    def fit(self, similarities: Floats) -> Rescale:
        return Linear()


class _Averaged(Combiner):
    """Stands in for a combiner that has yet to learn."""

    def fit(self, pairs: Mapping[str, Floats]) -> Combine:
        return Weighted([1 / len(pairs)] * len(pairs))


def needs_training(method: Method) -> bool:
    return any(isinstance(part, Learnable) and part.needs_training for part in method.components())


class Teacher:
    """Teaches any number of methods from one set of words. Steps that they share learn once."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._lessons = lessons
        self._key = digest([(lesson.runner.key, lesson.senses.tolist()) for lesson in lessons])
        self._known: dict[str, Any] = {}

    def teach(self, method: Method) -> Method:
        if isinstance(method, Selection):
            return replace(method, candidates={name: self._pipeline(each) for name, each in method.candidates.items()})
        return self._pipeline(method)

    def _pipeline(self, pipeline: Pipeline) -> Pipeline:
        """Each step learns from what the steps before it, already taught, make of the words."""
        bare = replace(pipeline, normalizer=_Unscaled(), combiner=_Averaged())
        normalizer = self._step(pipeline.normalizer, bare)
        combiner = self._step(pipeline.combiner, replace(bare, normalizer=normalizer))
        taught = replace(pipeline, normalizer=normalizer, combiner=combiner)
        if not pipeline.clusterer.builds_tree:
            return taught
        return replace(taught, stop=self._step(pipeline.stop, taught))

    def _step(self, step: L, before: Pipeline) -> L:
        if not step.needs_training:
            return step
        key = digest(self._key, step.cache_key, before.evidence_key, before.clusterer.cache_key)
        if key not in self._known:
            words = [
                TrainingWord(name, runner.evidence(before), read_only(senses), before.clusterer)
                for name, runner, senses in self._lessons
            ]
            taught = learned(step, words).afresh()
            # It may hold its lesson outside its parameters, as a fitted model in a private attribute.
            taught.__dict__["cache_key"] = digest(taught.cache_key, key)
            self._known[key] = taught
        result: L = self._known[key]
        return result


def learned(step: L, words: Sequence[TrainingWord]) -> L:
    with step.blamed():
        # On a deep copy, so that what one fold teaches cannot linger into the next.
        result: object = copy.deepcopy(step).learn(tuple(words))
    if not isinstance(result, type(step)):
        raise step.fault(f"must return a copy of itself from learn(), not {type(result).__name__}.")
    return result
