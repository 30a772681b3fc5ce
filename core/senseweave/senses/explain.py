"""What tells each sense from the word's other senses."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from senseweave.base.arrays import Floats, Ints, dense, unit_rows
from senseweave.clustering.runner import Clustering
from senseweave.clustering.space import Space
from senseweave.text.analyzer import Analyzer
from senseweave.text.search import commonest_spellings
from senseweave.text.usage import Usage

SHOWN = 8
COLLOCATE_WINDOW = 6


def nearby_words(usages: Sequence[Usage], analyzer: Analyzer) -> tuple[list[dict[str, int]], dict[str, str]]:
    """The telling lemmas near each usage with their distances, and each lemma's commonest spelling."""
    found = []
    spellings: Counter[tuple[str, str]] = Counter()
    for usage in usages:
        near = [t for t in usage.sentence if t.distance <= COLLOCATE_WINDOW and analyzer.is_telling(t)]
        tokens = {t.lemma: t for t in sorted(near, key=lambda t: -t.distance) if t.lemma != usage.target.lemma}
        found.append({lemma: token.distance for lemma, token in tokens.items()})
        spellings.update((lemma, token.base) for lemma, token in tokens.items())
    return found, commonest_spellings(spellings)


def collocates(nearby: Sequence[Mapping[str, int]], labels: Ints) -> list[list[str]]:
    """For each sense, nearby words that are common in it and rare in the others."""
    totals: list[Counter[str]] = [Counter() for _ in range(labels.max() + 1)]
    nearness: list[dict[str, float]] = [defaultdict(float) for _ in totals]
    for distances, label in zip(nearby, labels.tolist(), strict=True):
        totals[label].update(distances.keys())
        for lemma, distance in distances.items():
            nearness[label][lemma] += distance**-0.5
    overall, sizes = sum(totals, Counter()), np.bincount(labels)
    found = []
    for counts, near_counts, size in zip(totals, nearness, sizes.tolist(), strict=True):
        rest = max(len(nearby) - size, 1)
        merit = {
            lemma: near_counts[lemma] * (1 - (overall[lemma] - count) / rest / (count / size))
            for lemma, count in counts.items()
            if count > 1 or size < 10
        }
        best = sorted(
            (lemma for lemma in merit if merit[lemma] > 0.3 * near_counts[lemma]), key=lambda w: (-merit[w], w)
        )
        found.append(best[:SHOWN])
    return found


def telling_features(space: Space, labels: Ints) -> list[list[str]]:
    """For each sense, the features whose mean is furthest above their mean in the rest."""
    if space.features is None:
        return [[] for _ in range(labels.max() + 1)]
    members = np.eye(labels.max() + 1)[labels]
    sums, sizes = dense(members.T @ unit_rows(space.matrix)), members.sum(axis=0)[:, None]
    excess = (sums / sizes - (sums.sum(axis=0) - sums) / np.maximum(len(labels) - sizes, 1)).round(9)
    return [[space.features[i] for i in np.argsort(-row, kind="stable")[:SHOWN] if row[i] > 0] for row in excess]


def cohesion(space: Space, labels: Ints) -> list[float | None]:
    """For each sense: (mean cosine inside it - mean cosine to the rest) / the sd of all pairs."""
    if labels.max() == 0:
        return [None]
    cosines, members = space.cosines(), np.eye(labels.max() + 1)[labels]
    sums, sizes = members.T @ cosines @ members, members.sum(axis=0)
    inside = (sums.diagonal() - cosines.diagonal() @ members) / np.maximum(sizes * (sizes - 1), 1)
    outside = (sums.sum(axis=1) - sums.diagonal()) / (sizes * (len(labels) - sizes))
    gaps = (inside - outside) / max(float(cosines[np.triu_indices(len(labels), 1)].std()), 1e-9)
    return [round(float(gap), 2) if size > 1 else None for gap, size in zip(gaps, sizes, strict=True)]


def merges_won(clustering: Clustering) -> list[Counter[str]]:
    """For each sense, how many of the merges inside it each view won."""
    labels = clustering.labels
    won: list[Counter[str]] = [Counter() for _ in range(labels.max() + 1)]
    for merge in clustering.tree.merges[: clustering.merges] if clustering.tree else ():
        if merge.view and labels[merge.first] == labels[merge.second]:
            won[labels[merge.first]][merge.view] += 1
    return won


def centrality(affinity: Floats, labels: Ints) -> tuple[Floats, Floats]:
    """Each usage's rank within its sense from 0 to 1, and by how much it prefers that sense to the next."""
    usages, affinity = np.arange(len(labels)), np.nan_to_num(affinity, nan=np.inf)
    own = affinity[usages, labels]
    affinity[usages, labels] = -np.inf
    margin = own - affinity.max(axis=1) if labels.max() else own
    ranks = np.empty(len(labels))
    for sense in range(labels.max() + 1):
        members = np.flatnonzero(labels == sense)
        order = np.argsort((own + margin)[members].round(7), kind="stable")
        ranks[members[order]] = np.arange(1, len(members) + 1) / len(members)
    return ranks, margin.round(7)


def rivals(affinity: Floats, labels: Ints, is_sense: Sequence[bool]) -> Ints:
    """Each usage's next nearest sense, counted from 1, or 0 if there is none."""
    others = np.where(is_sense, np.nan_to_num(affinity, nan=-np.inf), -np.inf).round(7)
    others[np.arange(len(labels)), labels] = -np.inf
    return np.where(np.isfinite(others.max(axis=1)), others.argmax(axis=1) + 1, 0)
