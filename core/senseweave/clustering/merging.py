"""The engine's compiled loop.

It keeps only the cosines of all pairs, and each cluster's weight: the length of its summed vectors, or for
average link its size. A merged cluster's cosines are the weighted sums of its parts', so a merge costs the same
in any dimension. A cluster is named by its first usage. It remembers its best later partner, and is only scored
again when that bound comes to the top.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from senseweave.base.arrays import Floats, Ints

# What the loop asks of its caller. The first two come with a number of columns, the last with a number of merges.
NORMALIZE, COMBINE, PROGRESS = range(3)
PROGRESS_STEP = 256
UNLABELLED = -1
NO_MERGE = -1


class Rules(NamedTuple):
    lines: Floats
    """Each view's origin, scale and offset. With no rows, the caller normalizes."""
    view_weights: Floats
    offset: float
    takes_highest: bool
    """With neither this nor view weights, the caller combines."""
    locks: bool
    is_centroid: bool
    cosine_grid: float
    score_grid: float
    """Values are rounded to one part in this many, or not at all for 0."""
    tie: float
    noise: float


class Work(NamedTuple):
    pairs: Floats
    """Each view's cosines in SciPy's condensed order. They are overwritten."""
    weights: Floats
    view_scores: Floats
    scores: Floats
    """One cluster's scores against others, by view and combined."""
    sizes: Ints
    """For a combiner's own function: the sizes of the smaller and of the larger cluster of each pair."""
    merged: Ints
    """A row for each merge: first, second, view."""
    heights: Floats


class Partners(NamedTuple):
    """Each cluster's best later partner, their score, and the view that won. A stale score is only a bound."""

    partner: Ints
    best: Floats
    winner: Ints
    stale: NDArray[np.bool_]


@njit(cache=True, error_model="numpy")
def merge_all(work: Work, rules: Rules) -> Iterator[tuple[int, int]]:
    size = len(work.scores)
    live, count = np.arange(size).astype(np.uint64), size
    # The pair of i and a later j is at starts[i] + j. The first start wraps around, and so do its sums.
    starts = live * (np.uint64(2 * size - 3) - live) // np.uint64(2) - np.uint64(1)
    labels, stale = np.full(size, UNLABELLED), np.zeros(size, np.bool_)
    best, partner, winner = np.full(size, -np.inf, work.scores.dtype), np.zeros(size, np.intp), np.zeros(size, np.intp)
    partners = Partners(partner, best, winner, stale)
    members = np.ones(size, np.intp)
    scanned, merges = 0, 0
    while count > 1:
        # Each usage is scored once before any merge. After that, the best cluster merges, or is scored again.
        second = NO_MERGE
        if scanned < size:
            first = scanned
            scanned += 1
        else:
            first = _first_highest(best)
            if best[first] == -np.inf:
                break
            if not stale[first]:
                second = partner[first]
        if second != NO_MERGE:
            work.merged[merges, 0], work.merged[merges, 1], work.merged[merges, 2] = first, second, winner[first]
            work.heights[merges], best[second] = best[first], -np.inf
            merges, count = merges + 1, count - 1
            members[first] += members[second]
            _remove(live[: count + 1], second)
            if rules.locks:
                labels[first] = winner[first]
            _join(work, rules, starts, live[:count], first, second, labels[first])
            if merges % PROGRESS_STEP == 0:
                yield PROGRESS, merges

        # A new cluster is scored against all others, and an old one only against later ones.
        place = int(np.searchsorted(live[:count], np.uint64(first)))
        earlier, later = live[:place], live[place + 1 : count]
        if second == NO_MERGE:
            earlier = live[:0]
            for view in range(len(work.pairs)):
                if _may_use(labels[first], view):
                    _read(work.pairs[view], starts, np.uint64(first), earlier, later, work.view_scores[view])
        columns = len(earlier) + len(later)
        _normalize(work.view_scores, rules, labels[first], columns)
        if columns and not len(rules.lines):
            yield NORMALIZE, columns
        if rules.locks:
            _bar(work.view_scores, labels, labels[first], earlier, 0)
            _bar(work.view_scores, labels, labels[first], later, len(earlier))
        if rules.takes_highest or len(rules.view_weights):
            _combine(work, rules, columns)
        elif columns:
            _pair_sizes(work.sizes, members, first, earlier, 0)
            _pair_sizes(work.sizes, members, first, later, len(earlier))
            yield COMBINE, columns

        _remember(work, rules, partners, first, second, earlier, later)
    yield PROGRESS, merges


@njit(cache=True)
def _remove(live: Ints, cluster: int) -> None:
    rest = live[np.searchsorted(live, np.uint64(cluster)) :]
    for place in range(len(rest) - 1):
        rest[place] = rest[place + 1]


@njit(cache=True)
def _remember(
    work: Work, rules: Rules, partners: Partners, first: int, second: int, earlier: Ints, later: Ints
) -> None:
    """Take in the scores of `first`, which has just absorbed `second` unless that is NO_MERGE."""
    partner, best, winner, stale = partners
    scores, view_scores = work.scores, work.view_scores
    for column in range(len(earlier)):
        other = earlier[column]
        score, known = scores[column], partner[other]
        if score >= best[other] and (score > best[other] or (known >= first and not stale[other])):
            best[other], partner[other], stale[other] = score, first, False
            winner[other] = _winner(view_scores, column, rules.tie)
        elif (known == first) | (known == second):
            stale[other] = True
    for column in range(np.searchsorted(later, np.uint64(max(second, 0)))):
        if partner[later[column]] == second:
            stale[later[column]] = True
    best[first], stale[first] = -np.inf, False
    if len(later):
        choice = _first_highest(scores[len(earlier) : len(earlier) + len(later)])
        best[first], partner[first] = scores[len(earlier) + choice], later[choice]
        winner[first] = _winner(view_scores, len(earlier) + choice, rules.tie)


@njit(cache=True, error_model="numpy")
def _join(work: Work, rules: Rules, starts: Ints, live: Ints, first: int, second: int, label: int) -> None:
    """Update the cosines of `first` with the other live clusters, and leave them in `view_scores` too."""
    kept, gone = np.uint64(first), np.uint64(second)
    start, place, split = starts[kept], np.searchsorted(live, kept), np.searchsorted(live, gone)
    for view in range(len(work.pairs)):
        if not _may_use(label, view):
            continue
        pairs, one, two = work.pairs[view], work.weights[view, first], work.weights[view, second]
        total = one + two
        if rules.is_centroid:
            square = one * one + two * two + 2 * one * two * pairs[start + gone]
            # Opposite vectors cancel to noise, which must count as a zero vector.
            total = math.sqrt(square) if square > rules.noise * (one * one + two * two) else 0.0
        work.weights[view, first] = total
        one, two = (one / total, two / total) if total else (0.0, 0.0)
        one, two = pairs.dtype.type(one), pairs.dtype.type(two)
        # Reading first, with no write in between, lets the processor wait for many cache misses at once.
        own, theirs = work.view_scores[view], work.scores
        _read(pairs, starts, kept, live[:place], live[place + 1 :], own)
        _read(pairs, starts, gone, live[:place], live[:0], theirs)
        _read(pairs, starts, gone, live[place + 1 : split], live[split:], theirs[place:])
        for column in range(len(live) - 1):
            own[column] = one * own[column] + two * theirs[column]
        earlier, later, rest = live[:place], live[place + 1 :], own[place:]
        for column in range(len(earlier)):
            pairs[starts[earlier[column]] + kept] = own[column]
        for column in range(len(later)):
            pairs[start + later[column]] = rest[column]


@njit(cache=True)
def _read(pairs: Floats, starts: Ints, cluster: np.uint64, earlier: Ints, later: Ints, out: Floats) -> None:
    start, rest = starts[cluster], out[len(earlier) :]
    for column in range(len(earlier)):
        out[column] = pairs[starts[earlier[column]] + cluster]
    for column in range(len(later)):
        rest[column] = pairs[start + later[column]]


@njit(cache=True, error_model="numpy")
def _normalize(view_scores: Floats, rules: Rules, label: int, columns: int) -> None:
    """Round the cosines, and rescale them where the normalizer is linear."""
    for view in range(len(view_scores)):
        row = view_scores[view, :columns]
        if not _may_use(label, view):
            row[:] = 0
            continue
        _settle(row, rules.cosine_grid)
        if len(rules.lines):
            origin, scale, offset = rules.lines[view, 0], rules.lines[view, 1], rules.lines[view, 2]
            for column in range(len(row)):
                row[column] = (row[column] - origin) * scale + offset


@njit(cache=True)
def _may_use(label: int, view: int) -> bool:
    """A labelled cluster is only compared in its own view."""
    return (label == UNLABELLED) | (label == view)


@njit(cache=True)
def _bar(view_scores: Floats, labels: Ints, label: int, others: Ints, start: int) -> None:
    for view in range(len(view_scores)):
        row = view_scores[view, start : start + len(others)]
        if not _may_use(label, view):
            row[:] = -np.inf
            continue
        for column in range(len(others)):
            row[column] = row[column] if _may_use(labels[others[column]], view) else -np.inf


@njit(cache=True)
def _pair_sizes(sizes: Ints, members: Ints, first: int, others: Ints, start: int) -> None:
    for column in range(len(others)):
        own, theirs = members[first], members[others[column]]
        sizes[0, start + column], sizes[1, start + column] = min(own, theirs), max(own, theirs)


@njit(cache=True)
def _combine(work: Work, rules: Rules, columns: int) -> None:
    scores = work.scores[:columns]
    scores[:] = -np.inf if rules.takes_highest else rules.offset
    for view in range(len(work.view_scores)):
        row = work.view_scores[view]
        if rules.takes_highest:
            for column in range(len(scores)):
                scores[column] = row[column] if row[column] > scores[column] else scores[column]
        else:
            weight = rules.view_weights[view]
            for column in range(len(scores)):
                scores[column] += weight * row[column]
    _settle(scores, rules.score_grid)


@njit(cache=True, error_model="numpy")
def _settle(values: Floats, grid: float) -> None:
    if not grid:
        return
    for place in range(len(values)):
        values[place] = np.rint(values[place] * grid) / grid


@njit(cache=True)
def _first_highest(values: Floats) -> int:
    found, top = 0, values[0]
    # Counting, unlike searching, runs on vector instructions, and most blocks hold nothing higher.
    for start in range(0, len(values), 256):
        block, higher = values[start : start + 256], 0
        for place in range(len(block)):
            higher += block[place] > top
        if not higher:
            continue
        for place in range(len(block)):
            if block[place] > top:
                found, top = start + place, block[place]
    return found


@njit(cache=True)
def _winner(view_scores: Floats, column: int, tie: float) -> int:
    """The first view that scores a pair highest."""
    top, view = view_scores[0, column], 0
    for other in range(1, len(view_scores)):
        top = max(top, view_scores[other, column])
    while view_scores[view, column] < top - tie:
        view += 1
    return view
