"""Senses gained and lost between the first period and the last, and how much a word has changed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.base.errors import InputError, first_few
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.data.dataset import Dataset
from senseweave.senses.describe import Description, describe
from senseweave.senses.driver import Clustered, Examine, Study
from senseweave.senses.saved import Link
from senseweave.senses.selection import Selected
from senseweave.studies.novelty.linking import fresh_id

EARLY_WORDS = re.compile(r"^(old|older|early|earlier|before|past|pre|then)\b")
# A sense is gained if it had at most this share before, and has grown severalfold, beyond chance.
ABSENT = 0.05
LEAST_GROWTH = 3
SIGNIFICANCE = 0.05


def ordered_periods(dataset: Dataset) -> list[str]:
    """Numbers sort by value, and words such as "old" and "before" come first."""
    records = [record for word in dataset.words for record in word.records]
    periods = {record.period for record in records} - {""}
    if len(periods) < 2:
        only = f" (it has only {first_few(periods)})" if periods else ""
        raise InputError(
            "there is nothing to compare the senses with. Give a --dictionary, two corpora, or a 'period' column "
            f"with two or more values{only}."
        )
    return sorted(
        periods, key=lambda p: (not EARLY_WORDS.match(p.lower()), re.sub(r"\d+", lambda n: n[0].zfill(12), p.lower()))
    )


@dataclass(frozen=True)
class Comparing(Study[tuple[Description, float | None]]):
    first: str
    last: str

    takes_groups = True

    def examiner(self, selected: Selected) -> Examine[tuple[Description, float | None]]:
        return partial(_compare_word, selected.rows_in(self.first), selected.rows_in(self.last))


def _compare_word(
    first: Sequence[int], last: Sequence[int], runner: WordRunner, clustering: Clustering
) -> tuple[Description, float | None]:
    """`first` and `last` are the usages of those periods, which clustering has not seen."""
    change = None
    if len(first) > 1 and len(last) > 1 and clustering.pipeline.views:
        change = graded_change(clustering.labels, runner.evidence(clustering.pipeline).cosines, first, last)
    return describe(runner, clustering), change


def graded_change(labels: Ints, cosines: Floats, first: Sequence[int], last: Sequence[int]) -> float:
    """How far the senses' shares have moved, times how unlike the two periods' usages are.

    These are the Jensen-Shannon distance and the mean cosine distance.
    """
    before, after = (np.bincount(labels[list(rows)], minlength=labels.max() + 1) for rows in (first, last))
    return round(share_distance(before, after) * float(np.clip(1 - cosines[np.ix_(first, last)].mean(), 0, 1)), 6)


def share_distance(before: Ints, after: Ints) -> float:
    """Between two periods' counts of each sense."""
    from scipy.spatial.distance import jensenshannon

    return float(np.nan_to_num(jensenshannon(before, after, base=2)))


def period_links(induced: Clustered[Any], periods: Sequence[str]) -> list[Link]:
    counts = np.zeros((induced.labels.max() + 1, len(periods)), dtype=int)
    column = {period: number for number, period in enumerate(periods)}
    for position in induced.selected.clustered + induced.selected.rest:
        if period := induced.selected.word.records[position].period:
            counts[induced.labels[position], column[period]] += 1
    return counted_links(counts, periods)


def counted_links(counts: Ints, periods: Sequence[str]) -> list[Link]:
    """From the usages of each cluster in each period."""
    links, totals = [], counts.sum(axis=0)
    for cluster, row in enumerate(counts, 1):
        # A sense may also come and go between the first period and the last.
        peak = int((row / np.maximum(totals, 1))[:-1].argmax())
        change = "gained" if _has_grown(row, totals, 0, -1) else "lost" if _has_grown(row, totals, -1, peak) else ""
        # Half a usage is added on each side, so that two new usages count for less than twenty.
        before, after = ((row + 0.5) / (totals + 1))[[0, -1]]
        links.append(
            Link(
                entry=fresh_id(cluster) if change == "gained" else str(cluster),
                is_new=change == "gained",
                novelty=round(float(after / (before + after)), 6) if totals[0] and totals[-1] else 0.0,
                periods=dict(zip(periods, row.tolist(), strict=True)),
                change=change,
            )
        )
    return links


def _has_grown(counts: Ints, totals: Ints, absent: int, present: int) -> bool:
    """Whether a sense is all but absent in one period, and far commoner in another, beyond chance."""
    from scipy.stats import fisher_exact

    own, whole = counts[[absent, present]], totals[[absent, present]]
    low, high = own / np.maximum(whole, 1)
    if not whole.all() or low > ABSENT or high <= LEAST_GROWTH * low:
        return False
    return bool(fisher_exact([own, whole - own]).pvalue < SIGNIFICANCE)
