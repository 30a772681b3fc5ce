"""How systems stand against each other, as plain rows from which every table and figure is made."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.errors import SpecError, unknown
from senseweave.scoring.statistics import SIGNIFICANCE, words_needed

Rows = list[dict[str, Any]]

PAIRED_SYSTEMS = 60
LEADING_METRICS = ("avg", "ari", "v-measure")


@dataclass(frozen=True)
class Standings:
    comparisons: Rows
    """A row for each system and metric. Its `kind` is system, trivial, outside or published."""
    pairs: Rows
    directions: Mapping[str, int]
    """For each metric: 1 where higher is better, -1 where lower is, and 0 where neither is."""
    baseline: str
    caption: str
    """What the scores are means of."""

    @cached_property
    def kinds(self) -> dict[str, str]:
        return {row["system"]: row["kind"] for row in self.comparisons}

    @cached_property
    def scores(self) -> dict[str, dict[str, float]]:
        return {
            system: {metric: self.row(system, metric)["score"] for metric in self.directions} for system in self.kinds
        }

    def row(self, system: str, metric: str) -> dict[str, Any]:
        return self._rows[system, metric]

    def metric(self, name: str | None = None) -> str:
        """The name, checked. By default, the one that sums the others up best."""
        if name is not None and name not in self.directions:
            raise SpecError(unknown("metric", name, self.directions))
        return name or leading_metric(self.directions)

    def ranked(self, metric: str) -> list[str]:
        """Best first. The trivial baselines come last, since some metrics reward them."""

        def place(system: str) -> tuple[bool, float]:
            score = self.row(system, metric)["score"]
            return self.kinds[system] == "trivial", math.inf if math.isnan(score) else -self.directions[metric] * score

        return sorted(self.kinds, key=place)

    def best(self, metric: str) -> set[str]:
        """The systems, other than trivial ones, whose score prints as the best does."""
        merits = {
            system: round(self.directions[metric] * scores[metric], 3)
            for system, scores in self.scores.items()
            if self.kinds[system] != "trivial" and not math.isnan(scores[metric])
        }
        top = max(merits.values(), default=None)
        return {system for system, merit in merits.items() if merit == top and self.directions[metric]}

    def beaten(self, system: str, metric: str) -> list[str]:
        """The systems than which this one is significantly better, in the tests of all pairs."""
        return self._beaten.get((system, metric), [])

    @property
    def lacks_words(self) -> bool:
        """Whether no test against the baseline could be significant, whatever the scores."""
        words, against = self._tested
        return against > 0 and words < words_needed(against)

    @cached_property
    def notes(self) -> list[str]:
        """What the tests cannot show."""
        words, against = self._tested
        pairs = len({(row["system"], row["other"]) for row in self.pairs})
        notes = []
        if self.lacks_words:
            notes.append(
                f"Too few words for any difference to reach significance: the tests against the baseline need "
                f"{words_needed(against)}, and have {words}."
            )
        elif pairs and words < words_needed(pairs):
            notes.append(
                f"Too few words for the tests of all {pairs:,} pairs to reach significance: they need "
                f"{words_needed(pairs)}, and have {words}."
            )
        if pairs and against >= PAIRED_SYSTEMS:
            notes.append(f"The tests of all pairs cover the {PAIRED_SYSTEMS} best systems on {self.metric()}.")
        return notes

    @cached_property
    def _tested(self) -> tuple[int, int]:
        """The numbers of words, and of systems that are tested against the baseline."""
        tested = [row for row in self.comparisons if not math.isnan(row["p"])]
        return max((row["words"] for row in tested), default=0), len({row["system"] for row in tested})

    @cached_property
    def _beaten(self) -> dict[tuple[str, str], list[str]]:
        beaten: dict[tuple[str, str], list[str]] = {}
        for row in filter(is_significant, self.pairs):
            winner, loser = row["system"], row["other"]
            if row["difference"] * self.directions[row["metric"]] < 0:
                winner, loser = loser, winner
            beaten.setdefault((winner, row["metric"]), []).append(loser)
        return beaten

    @cached_property
    def _rows(self) -> dict[tuple[str, str], dict[str, Any]]:
        return {(row["system"], row["metric"]): row for row in self.comparisons}


def is_significant(row: Mapping[str, Any]) -> bool:
    return bool(row["p-holm"] < SIGNIFICANCE)


def leading_metric(directions: Mapping[str, int]) -> str:
    ranking = [name for name, direction in directions.items() if direction]
    return next(name for name in (*LEADING_METRICS, *ranking, *directions) if name in directions)


def system_pairs(means: Floats, directions: Mapping[str, int]) -> list[tuple[int, int]]:
    """The positions of all pairs of systems, or of the best of very many. `means` is systems by metrics."""
    leading = leading_metric(directions)
    merits = means[:, list(directions).index(leading)] * directions[leading]
    return list(itertools.combinations(sorted(np.argsort(-merits, kind="stable")[:PAIRED_SYSTEMS].tolist()), 2))


def untested_row(system: str, metric: str, baseline: str, score: float) -> dict[str, Any]:
    """For a figure that has no scores by word behind it."""
    unknowns = dict.fromkeys(
        ("low", "high", "difference-low", "difference-high", "difference", "p", "p-holm"), math.nan
    )
    counts = {"words": 0, "wins": None, "losses": None}
    return {"system": system, "metric": metric, "baseline": baseline, "score": float(score), **unknowns, **counts}
