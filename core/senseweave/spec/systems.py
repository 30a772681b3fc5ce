"""Expanding a spec's pipeline, grid and variants into named systems."""

from dataclasses import dataclass
from typing import Any

from senseweave.base import limits
from senseweave.base.errors import unknown
from senseweave.clustering.clusterer import Clusterer, Refiner, Selector
from senseweave.clustering.combiner import Combiner
from senseweave.clustering.learnable import Learnable
from senseweave.clustering.normalizer import Normalizer
from senseweave.clustering.pipeline import Candidates, Method, Pipeline, Selection
from senseweave.clustering.stop_criterion import StopCriterion
from senseweave.clustering.view import View
from senseweave.scoring.metric import Metric
from senseweave.spec.components import parse_component
from senseweave.spec.nodes import Node, from_python
from senseweave.spec.overrides import DEFAULTS, Parts, grid_cells, labelled_views, overridden
from senseweave.spec.preset import Preset

BASELINES = ("one-cluster", "singletons", "random")


@dataclass(frozen=True)
class Tuning(Candidates):
    """Each fold of words gets the candidate that scores best on the other folds."""

    metric: Metric
    folds: int

    def as_spec(self) -> dict[str, Any]:
        return {"tune": {"metric": self.metric.as_spec(), "folds": self.folds, "among": self._among()}}


System = Method | Tuning


class SystemBuilder:
    def __init__(self, sections: Parts, root: Node, language: str) -> None:
        self.language, self.root, self.pipelines = language, root, 0
        pipeline = sections.get("pipeline", root.holding(None))
        self.base = self._changed({}, self._changes(pipeline, "'pipeline'"))
        self.named: dict[str, tuple[Parts, Node]] = {}
        cells = grid_cells(sections["grid"]) if "grid" in sections else {}
        for name, changes in cells.items():
            self.named[name] = self._changed(self.base, changes), sections["grid"]
        if not cells and {"views", "clusterer", "select", "tune"} & self.base.keys():
            self.named["pipeline"] = self.base, pipeline
        for name, node in sections["variants"].mapping("'variants'").items() if "variants" in sections else ():
            if name in self.named:
                raise node.error(f"another system is already called '{name}'. Rename this one.")
            inherited = {key: part for key, part in self.base.items() if key not in ("select", "tune")}
            self.named[name] = self._changed(inherited, self._changes(node, f"variant '{name}'")), node

    def systems(self) -> dict[str, System]:
        """The spec's systems, then whichever baselines it does not define itself."""
        if not self.named:
            raise self.root.error("the spec has no system. Give it a 'pipeline' with 'views', or some 'variants'.")
        systems = {name: self._system(parts, node) for name, (parts, node) in self.named.items()}
        for name in BASELINES:
            # Merging at random needs a stop rule, and shares that of the pipeline.
            kept = ("views", "normalizer", "combiner", "stop") if name == "random" else ()
            parts = {key: part for key, part in self.base.items() if key in kept}
            if "stop" in parts and parse_component(StopCriterion, parts["stop"]).reads_scores:
                del parts["stop"]
            if name not in systems:
                systems[name] = self._pipeline({**parts, "clusterer": self.root.holding(name)}, self.root)
        return systems

    def base_method(self) -> Method:
        """The `pipeline` section, for use where there are no gold senses."""
        system = self._system(self.base, self.root)
        if isinstance(system, Tuning):
            raise self.base["tune"].error("tuning needs gold senses, so it only works in `senseweave run`.")
        for part in system.components():
            if isinstance(part, Learnable) and part.needs_training:
                raise self.root.error(
                    f"the {part.kind} '{part.name}' learns from gold senses, so it only works in `senseweave run`. "
                    "Give it the parameters that it learned there, which per-word.csv lists."
                )
        return system

    @staticmethod
    def _changes(node: Node, what: str) -> Parts:
        return {"preset": node} if isinstance(node.value, str) else node.mapping(what)

    def _changed(self, base: Parts, changes: Parts) -> Parts:
        if "preset" in changes:
            preset = parse_component(Preset, changes["preset"])
            with preset.blamed():
                given = preset.pipeline(self.language)
            base = overridden({}, from_python(given, f"preset '{preset.name}'").mapping("a preset"))
        return overridden(base, {key: node for key, node in changes.items() if key != "preset"})

    def _system(self, parts: Parts, node: Node) -> System:
        if "select" in parts and "tune" in parts:
            raise parts["tune"].error("a system cannot both select and tune. Make it two variants.")
        if "select" in parts:
            entries = parts["select"].mapping("'select'", ("by", "among", "grid"))
            selector = parse_component(Selector, entries.get("by", node.holding("rel-coh")))
            return Selection(self._candidates(parts, entries, parts["select"]), selector)
        if "tune" in parts:
            entries = parts["tune"].mapping("'tune'", ("metric", "folds", "among", "grid"))
            folds = entries.get("folds", node.holding(5))
            if not isinstance(folds.value, int) or folds.value < 2:
                raise folds.error(f"'folds' is {folds.describe()}, but it should be a whole number from 2.")
            metric = parse_component(Metric, entries.get("metric", node.holding("ari")))
            return Tuning(self._candidates(parts, entries, parts["tune"]), metric, folds.value)
        return self._pipeline(parts, node)

    def _candidates(self, parts: Parts, entries: Parts, node: Node) -> dict[str, Pipeline]:
        base = {key: part for key, part in parts.items() if key not in ("select", "tune")}
        changes = grid_cells(entries["grid"]) if "grid" in entries else {}
        among = entries.get("among", node.holding(None))
        if isinstance(among.value, dict):
            changes |= {name: self._changes(each, f"candidate '{name}'") for name, each in among.value.items()}
        candidates = {name: self._changed(base, each) for name, each in changes.items()}
        for item in [] if isinstance(among.value, dict) else among.items():
            if (name := item.text("a system's name")) not in self.named:
                raise item.error(unknown("system", name, self.named))
            candidates[name] = self.named[name][0]
        if not candidates:
            raise node.error("there are no candidates. Name systems under 'among', or give a 'grid'.")
        if nested := [name for name, each in candidates.items() if {"select", "tune"} & each.keys()]:
            raise node.error(f"the candidate '{nested[0]}' selects or tunes, but candidates must be plain pipelines.")
        return {name: self._pipeline(each, node) for name, each in candidates.items()}

    def _pipeline(self, parts: Parts, node: Node) -> Pipeline:
        self.pipelines += 1
        if self.pipelines > limits.SYSTEMS + len(BASELINES):
            raise node.error(f"the spec has more than the limit of {limits.SYSTEMS:,} systems and candidates.")
        given = {**{key: node.holding(name) for key, name in DEFAULTS.items()}, **parts}
        views = labelled_views(given.get("views", node.holding(None)))
        pipeline = Pipeline(
            {label: parse_component(View, view) for label, view in views.items()},
            parse_component(Normalizer, given["normalizer"]),
            parse_component(Combiner, given["combiner"]),
            parse_component(Clusterer, given["clusterer"]),
            parse_component(StopCriterion, given["stop"]),
            tuple(parse_component(Refiner, step) for step in given.get("refine", node.holding(None)).items()),
        )
        if pipeline.clusterer.needs_views and not views:
            raise node.error("this system has no views. Add, for example, 'views: [adjacent]'.")
        try:
            pipeline.combiner.check_views(list(views))
        except ValueError as error:
            raise given["combiner"].error(f"in combiner '{pipeline.combiner.name}', {error}") from None
        return pipeline
