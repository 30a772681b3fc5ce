"""Clustering a word's sample, less what is set apart. This runs in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from senseweave.base.arrays import Arrays, Ints, pack_json, unpack_json
from senseweave.clustering.packing import pack_clusterings, unpack_clusterings
from senseweave.clustering.pipeline import Method, Pipeline
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.senses.apart import Suspects
from senseweave.senses.units import find_units

FEWEST_TO_DIVIDE = 10


@dataclass(frozen=True)
class FirstLook:
    clustering: Clustering
    rows: Ints
    """The rows of the sample that were clustered."""
    units: list[int]
    """Which of the candidates are phrases."""
    finer: list[int]
    """For each row of the sample, its cluster at the second level, or -1. Empty if that was not asked for."""


def look(runner: WordRunner, method: Method, suspects: Suspects, in_detail: bool) -> FirstLook:
    judge = method if isinstance(method, Pipeline) else next(iter(method.candidates.values()))
    units = find_units(runner, judge, suspects.phrases)
    is_plain = np.ones(len(runner.usages), dtype=bool)
    if suspects.are_moved:
        for rows in (suspects.names, *suspects.other_pos, *(suspects.phrases[unit][0] for unit in units)):
            is_plain[rows] = False
    if not is_plain.any():  # something must be left to find senses in
        is_plain[:] = True
    plain = np.flatnonzero(is_plain)
    part = runner if is_plain.all() else runner.part(plain)
    clustering = part.cluster(method)
    if not in_detail:
        return FirstLook(clustering, plain, units, [])
    finer = np.full(len(runner.usages), -1)
    finer[plain] = _finer_labels(part, clustering)
    for rows in suspects.other_pos:
        # The senses of another part of speech are the second level of its group.
        if len(rows) >= FEWEST_TO_DIVIDE and not is_plain[rows].any():
            finer[rows] = runner.part(np.array(rows)).cluster(clustering.pipeline).labels
    return FirstLook(clustering, plain, units, finer.tolist())


def _finer_labels(runner: WordRunner, clustering: Clustering) -> Ints:
    tree, stop = clustering.tree, clustering.pipeline.stop
    if tree is not None:
        with stop.blamed():
            merges: object = stop.finer_cut(tree, runner.evidence(clustering.pipeline))
        if isinstance(merges, Integral) and 0 <= int(merges) <= len(tree):
            return tree.labels(int(merges))
        if merges is not None:
            raise stop.fault(f"returned {merges!r} from finer_cut(), not None or a whole number from 0 to {len(tree)}.")
    return np.full(len(clustering.labels), -1)


def pack_looks(looks: Sequence[FirstLook], in_detail: bool) -> Arrays:
    return {
        **pack_clusterings([each.clustering for each in looks], with_trees=in_detail),
        "rows": np.concatenate([each.rows for each in looks], dtype=np.int32),
        "looks": pack_json([(each.units, each.finer) for each in looks]),
    }


def unpack_looks(arrays: Arrays, methods: Sequence[Method]) -> list[FirstLook]:
    rows = np.split(arrays["rows"].astype(np.intp), arrays["ends"][:-1])
    parts = zip(unpack_clusterings(arrays, methods), rows, unpack_json(arrays["looks"]), strict=True)
    return [FirstLook(clustering, own_rows, units, finer) for clustering, own_rows, (units, finer) in parts]
