"""Senses gained and lost between the first period and the last, and how much a word has changed."""

import math
import re
from collections.abc import Sequence

import numpy as np

from senseweave.arrays import Floats, Ints
from senseweave.clustering.pipeline import Method
from senseweave.clustering.runner import WordRunner
from senseweave.data.dataset import Dataset
from senseweave.errors import InputError, first_few
from senseweave.induction.describe import Description, describe
from senseweave.induction.saved import Link
from senseweave.induction.senses import Induced
from senseweave.models.background import Background
from senseweave.novelty.linking import fresh_id
from senseweave.text.usage import Usage

EARLY_WORDS = re.compile(r"^(old|older|early|earlier|before|past|pre|then)\b")
# A sense is gained if it had at most this share before, and has grown beyond chance. Lost is the reverse.
ABSENT = 0.05
SIGNIFICANCE = 0.05


def ordered_periods(dataset: Dataset) -> list[str]:
    """Numbers sort by value, and words such as "old" and "before" come first."""
    records = [record for word in dataset.words for record in word.records]
    periods = {record.period for record in records} - {""}
    if len(periods) < 2:
        raise InputError(
            "there is nothing to compare the senses with. Give a --dictionary, two corpora, or a 'period' column "
            f"with two or more values{f' (it has only {first_few(periods)})' * bool(periods)}."
        )
    return sorted(
        periods, key=lambda p: (not EARLY_WORDS.match(p.lower()), re.sub(r"\d+", lambda n: n[0].zfill(12), p.lower()))
    )


def compare_word(
    method: Method, background: Background, task: tuple[Sequence[Usage], Sequence[int], Sequence[int]]
) -> tuple[Description, float | None]:
    """The task names the usages of the first and of the last period. Clustering does not see them."""
    usages, first, last = task
    runner = WordRunner(usages, background)
    clustering = runner.cluster(method)
    is_comparable = len(first) > 1 and len(last) > 1 and clustering.pipeline.views
    if not is_comparable:
        return describe(runner, clustering), None
    cosines = runner.evidence(clustering.pipeline).cosines
    return describe(runner, clustering), graded_change(clustering.labels, cosines, first, last)


def graded_change(labels: Ints, cosines: Floats, first: Sequence[int], last: Sequence[int]) -> float:
    """How far the senses' shares have moved, times how unlike the two periods' usages are.

    These are the Jensen-Shannon distance and the mean cosine distance.
    """
    from scipy.special import rel_entr

    shares = np.array(
        [np.bincount(labels[list(rows)], minlength=labels.max() + 1) / len(rows) for rows in (first, last)]
    )
    moved = math.sqrt(max(rel_entr(shares, shares.mean(axis=0)).sum() / math.log(4), 0))
    return round(moved * float(np.clip(1 - cosines[np.ix_(first, last)].mean(), 0, 1)), 6)


def period_links(induced: Induced, periods: Sequence[str]) -> list[Link]:
    from scipy.stats import fisher_exact

    counts = np.zeros((induced.labels.max() + 1, len(periods)), dtype=int)
    column = {period: number for number, period in enumerate(periods)}
    for position in induced.selected.clustered + induced.selected.rest:
        if period := induced.selected.word.records[position].period:
            counts[induced.labels[position], column[period]] += 1
    totals = counts.sum(axis=0)[[0, -1]]
    links = []
    for cluster, row in enumerate(counts, 1):
        ends = row[[0, -1]]
        before, after = ends / np.maximum(totals, 1)
        is_clear = totals.all() and fisher_exact([ends, totals - ends]).pvalue < SIGNIFICANCE
        change = "" if min(before, after) > ABSENT else "gained" if after > before else "lost"
        # Half a usage is added on each side, so that two new usages count for less than twenty.
        before, after = (ends + 0.5) / (totals + 1)
        is_new = bool(is_clear and change == "gained")
        links.append(
            Link(
                entry=fresh_id(cluster) if is_new else str(cluster),
                is_new=is_new,
                novelty=round(float(after / (before + after)), 6) if totals.all() else 0.0,
                periods=dict(zip(periods, row.tolist(), strict=True)),
                change=change if is_clear else "",
            )
        )
    return links
