"""Multi-view clustering straight from the formulas: every centroid and score is computed afresh."""

import itertools
import math
import statistics

import numpy as np


def cosine(a, b):
    lengths = math.sqrt(a @ a) * math.sqrt(b @ b)
    return round(float(a @ b) / lengths, 13) if lengths > 1e-12 else 0.0


def normalizer(name, pairs):
    low, high = min(pairs), max(pairs)
    if name == "relative":
        return lambda s: (s - low) / ((high - low) or 1)
    if name == "z-score":
        kept = [s for s in pairs if s != 0]
        kept = kept if len(set(kept)) > 1 else pairs
        mean, sd = statistics.fmean(kept), statistics.pstdev(kept) or 1
        return lambda s: 10 * (s - mean) / sd + 50
    return lambda s: s


def merges(views, normalize, combine, linkage="centroid"):
    """(first usage of one cluster, of the other, score, winning view). `combine` is labels, max or sum."""
    size = len(views[0])
    if size < 2:
        return []
    pairs = [[cosine(a, b) for a, b in itertools.combinations(view, 2)] for view in views]
    used = [v for v in range(len(views)) if len(set(pairs[v])) > 1] or list(range(len(views)))
    rescale = {v: normalizer(normalize, pairs[v]) for v in used}
    # In a sum, a flat view scores every pair as the other views' average one.
    flat = (len(views) - len(used)) * statistics.fmean(rescale[v](pair) for v in used for pair in pairs[v])
    clusters, label, history = {i: [i] for i in range(size)}, {}, []

    def similarity(view, a, b):
        if linkage == "centroid":
            return cosine(view[a].mean(axis=0), view[b].mean(axis=0))
        return float(np.mean([cosine(view[i], view[j]) for i in a for j in b]))

    while True:
        options = []
        for i, j in itertools.combinations(sorted(clusters), 2):
            allowed = [v for v in used if label.get(i, v) == v == label.get(j, v)]
            if scores := {v: rescale[v](similarity(views[v], clusters[i], clusters[j])) for v in allowed}:
                best = max(scores.values())
                winner = next(v for v in scores if scores[v] > best - 1e-9)
                options.append((i, j, sum(scores.values()) + flat if combine == "sum" else best, winner))
        if not options:
            return history
        top = max(option[2] for option in options)
        i, j, score, winner = next(option for option in options if option[2] > top - 1e-9)
        history.append((i, j, score, winner))
        clusters[i] += clusters.pop(j)
        if combine == "labels":
            label[i] = winner
