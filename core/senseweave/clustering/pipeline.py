"""A whole method: views, and the steps from their vectors to clusters."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from senseweave.base.fingerprint import digest
from senseweave.clustering.clusterer import Clusterer, Refiner, Selector
from senseweave.clustering.combiner import Combiner
from senseweave.clustering.normalizer import Normalizer
from senseweave.clustering.stop_criterion import StopCriterion
from senseweave.clustering.view import View
from senseweave.components.component import Component


@dataclass(frozen=True)
class Pipeline:
    views: Mapping[str, View]
    normalizer: Normalizer
    combiner: Combiner
    clusterer: Clusterer
    stop: StopCriterion
    refine: tuple[Refiner, ...] = ()

    @cached_property
    def evidence_key(self) -> str:
        views = [(label, view.cache_key) for label, view in self.views.items()]
        return digest(views, self.normalizer.cache_key, self.combiner.cache_key)

    @cached_property
    def cache_key(self) -> str:
        return digest(self.evidence_key, [step.cache_key for step in (self.clusterer, self.stop, *self.refine)])

    def components(self) -> Iterator[Component]:
        """Those that can affect the result."""
        yield from self.views.values()
        yield from (self.normalizer, self.combiner, self.clusterer, *self.refine)
        if self.clusterer.builds_tree:
            yield self.stop

    def view_labels(self) -> list[str]:
        return list(self.views)

    def reseeded(self, shift: int, view_shift: int) -> "Pipeline":
        steps = {name: getattr(self, name).reseeded(shift) for name in ("normalizer", "combiner", "clusterer", "stop")}
        views = {label: view.reseeded(view_shift) for label, view in self.views.items()}
        return replace(self, views=views, refine=tuple(step.reseeded(shift) for step in self.refine), **steps)

    def as_spec(self) -> dict[str, Any]:
        steps = {name: getattr(self, name).as_spec() for name in ("normalizer", "combiner", "clusterer", "stop")}
        views = {label: view.as_spec() for label, view in self.views.items()}
        return {"views": views, **steps, "refine": [step.as_spec() for step in self.refine]}


@dataclass(frozen=True)
class Candidates:
    candidates: Mapping[str, Pipeline]

    def components(self) -> Iterator[Component]:
        for candidate in self.candidates.values():
            yield from candidate.components()

    def view_labels(self) -> list[str]:
        return [label for candidate in self.candidates.values() for label in candidate.views]

    def _among(self) -> dict[str, Any]:
        return {name: candidate.as_spec() for name, candidate in self.candidates.items()}


@dataclass(frozen=True)
class Selection(Candidates):
    """Run every candidate on each word, and keep the clustering that the selector scores highest."""

    selector: Selector

    @cached_property
    def cache_key(self) -> str:
        return digest(self.selector.cache_key, [(name, each.cache_key) for name, each in self.candidates.items()])

    def components(self) -> Iterator[Component]:
        yield self.selector
        yield from super().components()

    def reseeded(self, shift: int, view_shift: int) -> "Selection":
        candidates = {name: each.reseeded(shift, view_shift) for name, each in self.candidates.items()}
        return Selection(candidates, self.selector.reseeded(shift))

    def as_spec(self) -> dict[str, Any]:
        return {"select": {"by": self.selector.as_spec(), "among": self._among()}}


Method = Pipeline | Selection
