"""Calling clusterers, stop criteria, refiners and selectors, and checking what they return."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from senseweave.base.arrays import Floats, Ints, read_only
from senseweave.clustering.clusterer import Clusterer, Refiner, Selector
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.stop_criterion import StopCriterion
from senseweave.clustering.tree import Tree, by_size
from senseweave.components.component import Component


@dataclass(frozen=True)
class Partition:
    labels: Ints
    """From 0, largest cluster first."""
    memberships: Floats | None = None
    """Usages by clusters, where the method grades them."""


def run_clusterer(clusterer: Clusterer, evidence: Evidence) -> Tree | Partition:
    with clusterer.blamed():
        result = clusterer.cluster(evidence)
    if isinstance(result, Tree) != clusterer.builds_tree:
        raise clusterer.fault("must return a Tree if, and only if, it sets builds_tree = True.")
    if not isinstance(result, Tree):
        return _partition(clusterer, result, evidence.size)
    alive = set(range(result.size))
    for merge in result.merges:
        if not (merge.first < merge.second and {merge.first, merge.second} <= alive):
            raise clusterer.fault(f"returned {merge}, but a merge must name two clusters by their first usages.")
        alive.remove(merge.second)
    if result.size != evidence.size:
        raise clusterer.fault(f"returned a tree of {result.size} usages for {evidence.size}.")
    return result


def run_stop(stop: StopCriterion, tree: Tree, evidence: Evidence) -> int:
    with stop.blamed():
        merges: object = stop.cut(tree, evidence)
    if not isinstance(merges, Integral) or not 0 <= int(merges) <= len(tree):
        raise stop.fault(f"returned {merges!r}, but must return a whole number of merges from 0 to {len(tree)}.")
    return int(merges)


def run_refiner(refiner: Refiner, labels: Ints, evidence: Evidence) -> Partition:
    with refiner.blamed():
        result = refiner.refine(read_only(labels), evidence)
    return _partition(refiner, result, evidence.size)


def run_selector(selector: Selector, labels: Ints, evidence: Evidence) -> float:
    with selector.blamed():
        score: object = selector.score(read_only(labels), evidence)
    if not isinstance(score, Real) or not math.isfinite(score):
        raise selector.fault(f"returned {score!r}, but must return a finite number.")
    return round(float(score), 9)


def _partition(component: Component, result: object, size: int) -> Partition:
    with component.blamed():
        array = np.asarray(result)
    if array.shape == (size,) and array.dtype.kind in "biu":
        return Partition(by_size(array))
    is_graded = array.ndim == 2 and len(array) == size and array.dtype.kind == "f" and array.size > 0
    if not (is_graded and np.isfinite(array).all() and array.min() >= 0 and array.max(axis=1).min() > 0):
        raise component.fault(
            f"returned {array.dtype} values of shape {array.shape}. It must return {size} whole-number labels, "
            f"or {size} rows of finite memberships from 0, each with one above 0."
        )
    strongest = array.argmax(axis=1)
    labels = by_size(strongest)
    columns = strongest[np.unique(labels, return_index=True)[1]]
    return Partition(labels, array[:, columns])
