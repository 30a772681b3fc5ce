"""Clusterings as plain arrays, for the cache."""

from collections.abc import Sequence

import numpy as np

from senseweave.base.arrays import Arrays, pack_json, unpack_json
from senseweave.clustering.pipeline import Method, Pipeline
from senseweave.clustering.runner import Clustering
from senseweave.clustering.tree import Merge, Tree


def pack_clusterings(clusterings: Sequence[Clustering], with_trees: bool) -> Arrays:
    arrays = {
        "labels": np.concatenate([each.labels for each in clusterings], dtype=np.int32),
        "ends": np.cumsum([len(each.labels) for each in clusterings]),
    }
    notes = []
    for number, each in enumerate(clusterings):
        if each.memberships is not None:
            arrays[f"memberships {number}"] = np.asarray(each.memberships)
        tree = None
        if with_trees and each.tree is not None:
            merges = [(int(first), int(second), float(score), view) for first, second, score, view in each.tree.merges]
            tree = each.tree.linkage, merges
        notes.append((tree, each.merges, each.view_wins, each.chosen, each.flat_views))
    return {**arrays, "notes": pack_json(notes)}


def unpack_clusterings(arrays: Arrays, methods: Sequence[Method]) -> list[Clustering]:
    clusterings, all_labels = [], np.split(arrays["labels"].astype(np.intp), arrays["ends"])
    for number, (packed, merges, view_wins, chosen, flat_views) in enumerate(unpack_json(arrays["notes"])):
        method, labels = methods[number], all_labels[number]
        pipeline = method if isinstance(method, Pipeline) else method.candidates[chosen]
        tree = None
        if packed:
            linkage, rows = packed
            tree = Tree(len(labels), [Merge(*row) for row in rows], linkage)
        memberships = arrays.get(f"memberships {number}")
        clusterings.append(Clustering(pipeline, labels, memberships, tree, merges, view_wins, chosen, flat_views))
    return clusterings
