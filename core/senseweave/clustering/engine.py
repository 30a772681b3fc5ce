"""Agglomerative clustering through several views, for any normalizer and combiner."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from senseweave.base import limits
from senseweave.base.errors import InputError
from senseweave.base.feedback import progress
from senseweave.clustering.evidence import Evidence
from senseweave.clustering.formulas import Highest, Linear
from senseweave.clustering.fusion import SCORE_DIGITS, Fusion
from senseweave.clustering.space import COSINE_DIGITS
from senseweave.clustering.tree import Linkage, Merge, Tree

if TYPE_CHECKING:
    from senseweave.clustering.merging import Rules


def agglomerate(evidence: Evidence, linkage: Linkage = "centroid") -> Tree:
    """Merge the best pair until none is left. Of equal pairs, the one with the earliest usages goes first."""
    size = evidence.size
    if size > limits.CLUSTERED_USAGES:
        raise InputError(
            f"{size:,} usages of one word are over the limit of {limits.CLUSTERED_USAGES:,}. Cluster a sample."
        )
    if size < 2:
        return Tree(size, [], linkage)
    merges = _merges(evidence.fusion, size, linkage)
    return Tree(size, list(merges if size < 3000 else progress(merges, "Merging", size - 1, "merges")), linkage)


def _merges(fusion: Fusion, size: int, linkage: Linkage) -> Iterator[Merge]:
    """Run the compiled loop, and call the plugins' own functions for it where it has no formula."""
    from senseweave.clustering.merging import COMBINE, NORMALIZE, Work, merge_all

    spaces, dtype = fusion.spaces, fusion.spaces[0].dtype
    work = Work(
        pairs=fusion.take_pairs(),
        weights=np.array([space.norms if linkage == "centroid" else np.ones(size) for space in spaces], np.float64),
        view_scores=np.empty((len(spaces), size), dtype),
        scores=np.empty(size, dtype),
        sizes=np.ones((2, size), np.intp),
        merged=np.empty((size, 3), np.intp),
        heights=np.empty(size),
    )
    done = 0
    for request, count in merge_all(work, _rules(fusion, linkage)):
        if request == NORMALIZE:
            fusion.normalize_all(work.view_scores[:, :count])
        elif request == COMBINE:
            work.scores[:count] = fusion.combine(work.view_scores[:, :count], work.sizes[:, :count])
        else:
            made = zip(work.merged[done:count].tolist(), work.heights[done:count].tolist(), strict=True)
            yield from (Merge(first, second, score, fusion.labels[view]) for (first, second, view), score in made)
            done = count


def _rules(fusion: Fusion, linkage: Linkage) -> "Rules":
    from senseweave.clustering.merging import Rules

    dtype, formula = fusion.spaces[0].dtype, fusion.combination
    locks, is_precise = bool(fusion.combiner.locks_views) and len(fusion.spaces) > 1, dtype == np.float64
    lines = [(each.origin, each.scale, each.offset) for each in fusion.rescales if type(each) is Linear]
    # These raise a plugin's faults, which the compiled loop would not notice.
    fusion.scores(np.ones((len(fusion.spaces), 1), dtype))
    weighted = None if locks else fusion.weighted()
    return Rules(
        lines=np.array(lines if len(lines) == len(fusion.spaces) else [], float).reshape(-1, 3).astype(dtype),
        view_weights=np.array(weighted.weights if weighted else [], dtype),
        offset=float(weighted.offset) if weighted else 0.0,
        takes_highest=type(formula) is Highest,
        locks=locks,
        is_centroid=linkage == "centroid",
        cosine_grid=10.0**COSINE_DIGITS if is_precise else 0.0,
        score_grid=10.0**SCORE_DIGITS if is_precise else 0.0,
        tie=10.0**-SCORE_DIGITS,
        noise=8 * float(np.finfo(dtype).eps),
    )
