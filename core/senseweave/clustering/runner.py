"""Running methods on one word, with every shared step computed once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property

from senseweave.base.arrays import Floats, Ints
from senseweave.base.errors import first_few
from senseweave.base.feedback import log
from senseweave.base.parallel import Workers
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.pipeline import Method, Pipeline, Selection
from senseweave.clustering.space import Space
from senseweave.clustering.steps import Partition, run_clusterer, run_refiner, run_selector, run_stop
from senseweave.clustering.tree import Tree
from senseweave.clustering.vectors import cached_space, usages_key
from senseweave.clustering.view import View
from senseweave.models.background import Background
from senseweave.text.usage import Usage


@dataclass(frozen=True)
class Clustering:
    pipeline: Pipeline
    labels: Ints
    memberships: Floats | None
    tree: Tree | None
    merges: int
    view_wins: Mapping[str, int]
    """How many of the merges before the cut each view won."""
    chosen: str = ""
    """The candidate that a selection kept."""
    flat_views: Sequence[str] = ()
    """The labels of the views that told none of the usages apart."""


class WordRunner:
    def __init__(
        self, usages: Sequence[Usage], background: Background, build: Callable[[View], Space] | None = None
    ) -> None:
        self.usages, self.background = tuple(usages), background
        self._build = build or (lambda view: cached_space(view, self.usages, background, self.key))
        self._spaces: dict[str, Space] = {}
        self._clustered: dict[tuple[str, str], Tree | Partition] = {}
        self._evidence: dict[str, Evidence] = {}

    @cached_property
    def key(self) -> str:
        return usages_key(self.usages, self.background)

    def space(self, view: View) -> Space:
        if view.cache_key not in self._spaces:
            self._spaces[view.cache_key] = self._build(view)
        return self._spaces[view.cache_key]

    def part(self, rows: Ints) -> "WordRunner":
        """A runner for some of the usages, with the vectors that they have here."""
        return WordRunner([self.usages[row] for row in rows], self.background, lambda view: self.space(view).part(rows))

    def evidence(self, pipeline: Pipeline) -> Evidence:
        if pipeline.evidence_key not in self._evidence:
            if len(self.usages) > 500:
                self._evidence.clear()  # each may hold a square matrix
            self._evidence[pipeline.evidence_key] = Evidence(
                len(self.usages),
                lambda: {label: self.space(view) for label, view in pipeline.views.items()},
                pipeline.normalizer,
                pipeline.combiner,
                (self.usages, self.background),
                pipeline.views,
            )
        return self._evidence[pipeline.evidence_key]

    def cluster(self, method: Method) -> Clustering:
        if isinstance(method, Selection):
            return self._select(method)
        evidence, slot = self.evidence(method), (method.evidence_key, method.clusterer.cache_key)
        if slot not in self._clustered:
            self._clustered[slot] = run_clusterer(method.clusterer, evidence)
        result = self._clustered[slot]
        tree, merges, view_wins = None, 0, {}
        if isinstance(result, Tree):
            tree, merges = result, run_stop(method.stop, result, evidence)
            view_wins = dict(Counter(merge.view for merge in tree.merges[:merges] if merge.view))
            result = Partition(tree.labels(merges))
        for refiner in method.refine:
            result = run_refiner(refiner, result.labels, evidence)
        flat_views = evidence.flat_views if method.clusterer.needs_views else []
        return Clustering(method, result.labels, result.memberships, tree, merges, view_wins, flat_views=flat_views)

    def _select(self, selection: Selection) -> Clustering:
        def judged(name: str) -> tuple[float, Clustering]:
            candidate = self.cluster(selection.candidates[name])
            score = run_selector(selection.selector, candidate.labels, self.evidence(candidate.pipeline))
            return score, replace(candidate, chosen=name)

        return max(map(judged, selection.candidates), key=lambda scored: scored[0])[1]


def prepare_views(
    methods: Sequence[Method], usages: Sequence[Usage], background: Background, workers: Workers | None = None
) -> None:
    views = {c.cache_key: c for method in methods for c in method.components() if isinstance(c, View)}
    for view in views.values():
        with view.blamed(), workers.lent() if workers else nullcontext():
            view.prepare(usages, background)


def warn_of_flat_views(clusterings: Iterable[tuple[str, Clustering]]) -> None:
    """From (word, clustering) pairs. It is for the main process, where cached words are heard of too."""
    words = defaultdict(set)
    for word, clustering in clusterings:
        for label in clustering.flat_views:
            words[label].add(word)
    for label, names in sorted(words.items()):
        log.warning(
            "The view '%s' is empty or constant for %s, so it tells none of the usages apart.",
            label,
            first_few(sorted(names)),
        )
