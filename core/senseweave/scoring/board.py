"""From systems' scores on each word to their standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.scoring import statistics
from senseweave.scoring.standings import Rows, system_pairs

TIE = 1e-9


@dataclass(frozen=True)
class WordScores:
    """Those of one data set."""

    scores: Floats
    """Systems by metrics by words."""
    weights: Floats


@dataclass(frozen=True)
class Board:
    """Each data set counts alike: a score is the mean of their means, and words are resampled within each."""

    systems: Sequence[str]
    directions: Mapping[str, int]
    sets: Sequence[WordScores]

    @cached_property
    def means(self) -> Floats:
        return self._mean([each.scores for each in self.sets])

    def against(self, baseline: str) -> Rows:
        """For each system and metric: the interval, and the paired test against the baseline."""
        scores, reference = [each.scores for each in self.sets], self.systems.index(baseline)
        differences = [each - each[reference] for each in scores]
        for each in differences:
            each[reference] = np.nan
        bounds, difference_bounds = self._interval(scores), self._interval(differences)
        columns = {
            "score": self.means,
            "low": bounds[..., 0],
            "high": bounds[..., 1],
            "words": sum((~np.isnan(each)).sum(axis=-1) for each in scores),
            "difference-low": difference_bounds[..., 0],
            "difference-high": difference_bounds[..., 1],
        }
        tests = self._tests(differences)
        return [
            {"system": system, "metric": metric, "baseline": baseline}
            | {name: np.asarray(values)[s, m].item() for name, values in columns.items()}
            | tests[s][m]
            for s, system in enumerate(self.systems)
            for m, metric in enumerate(self.directions)
        ]

    def pairs(self) -> Rows:
        """A paired test for each pair of systems and each metric, corrected over the pairs."""
        pairs = system_pairs(self.means, self.directions)
        if not pairs:
            return []
        first, second = (list(side) for side in zip(*pairs, strict=True))
        tests = self._tests([each.scores[first] - each.scores[second] for each in self.sets])
        return [
            {"system": self.systems[one], "other": self.systems[other], "metric": metric} | tests[number][m]
            for number, (one, other) in enumerate(pairs)
            for m, (metric, direction) in enumerate(self.directions.items())
            if direction
        ]

    def _mean(self, scores: Sequence[Floats]) -> Floats:
        means = [statistics.mean(own, each.weights) for own, each in zip(scores, self.sets, strict=True)]
        return np.asarray(np.mean(means, axis=0))

    def _interval(self, scores: Sequence[Floats]) -> Floats:
        return statistics.stratified_interval(scores, [each.weights for each in self.sets])

    def _tests(self, differences: Sequence[Floats]) -> list[Rows]:
        """From comparisons by metrics by words, for each set. Each metric's comparisons are one family."""
        shares = []
        for own, each in zip(differences, self.sets, strict=True):
            total = (~np.isnan(own) @ each.weights)[..., None]
            shares.append(own * each.weights / np.where(total > 0, total, 1))
        pooled, means = np.concatenate(shares, axis=-1), self._mean(differences)
        direction = np.array(list(self.directions.values()))
        p_values = statistics.paired_p_values(pooled, np.ones(pooled.shape[-1]), family=len(pooled))
        p_values[np.isnan(means) | (direction == 0)] = np.nan
        corrected = np.apply_along_axis(statistics.holm, 0, p_values)
        gains = np.concatenate(differences, axis=-1) * direction[:, None]
        wins, losses = (gains > TIE).sum(axis=-1), (gains < -TIE).sum(axis=-1)
        return [
            [
                {
                    "difference": means[row, m].item(),
                    "wins": wins[row, m].item() if direction[m] else None,
                    "losses": losses[row, m].item() if direction[m] else None,
                    "p": p_values[row, m].item(),
                    "p-holm": corrected[row, m].item(),
                }
                for m in range(len(direction))
            ]
            for row in range(len(pooled))
        ]
