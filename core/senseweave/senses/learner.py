"""Learning the senses of lines from a few that were judged.

It is a Gaussian process, as Bayesian linear regression on the lines' coordinates. Its prior is the senses as they were
found, and a judgement shifts the lines around it and, less, the rest of its cluster. The constants were chosen on the
design words of benchmarks/teaching.py.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from senseweave.base.arrays import Floats, Ints

PRIOR = 0.35  # beside 1 for a judgement
NOISE = 0.5
OF_CLUSTER, OF_ALL = 0.15, 0.1  # the variance that a cluster's lines share, and that all do, beside 1 for nearness
NEIGHBOURS_SAY, NEIGHBOURLY = 0.3, 3.0
MOST_NEIGHBOURS = 1000
# Lines are then drawn towards the middles of the senses. A small sense's middle is less certain.
ROUNDS, PULL, PULL_SOFTNESS, SHRINKAGE = 4, 0.5, 0.15, 3
STAYING, STAYING_IF_CORRECTING = 0.05, 0.2  # the lead that another sense needs, and how much more
# How firmly a cluster keeps its sense while lines are only being corrected: at first, and for each one moved out.
HOLD, HOLD_A_MOVE, HELD_AT = 2.0, 5.0, 0.8
SOFTNESS, LEAST_DOUBT, SHORTLIST = 0.25, 0.05, 20


class Observations(NamedTuple):
    features: Floats
    surprises: Floats
    """How far each sense's score lies from the prior."""
    noise: Floats | float


@dataclass(frozen=True)
class Learner:
    """Each array has a row for each line. Senses are numbered from 0."""

    points: Floats
    found: Ints
    """Its sense as it was found, or -1 if that is gone."""
    senses: Ints
    is_judged: Ints

    def sorted(self, may_enter: Ints) -> tuple[Ints, Floats]:
        """Each line's best sense, among its own and those that it `may_enter`, and its score for its present sense."""
        scores = learned = self._posterior(self._observed(self.is_judged, self._present), self._held())[0]
        lengths = (self.points**2).sum(axis=1, keepdims=True)
        for _ in range(ROUNDS):
            odds = np.where(self.is_judged[:, None], self._present, _softmax(scores / PULL_SOFTNESS))
            weights = odds / (odds.sum(axis=0) + SHRINKAGE)
            scores = learned + PULL * (self.points @ (self.points.T @ weights) - lengths * weights)
        lead = STAYING + STAYING_IF_CORRECTING * self._correcting
        allowed = np.where(
            (may_enter & self._resembled()) | (self._present > 0), scores + lead * self._present, -np.inf
        )
        return allowed.round(7).argmax(axis=1), scores[np.arange(len(scores)), self.senses]

    def queue(self, count: int, may_ask: Ints) -> list[tuple[int, Floats, float]]:
        """Lines, with their scores for each sense and how many lines their judgement is expected to put right.

        Each is chosen as if those before it had been judged as expected, so that they differ.
        """
        is_known, answers, chosen = self.is_judged.copy(), self._present.copy(), []
        for _ in range(min(count, int((may_ask & ~is_known).sum()))):
            scores, covariance = self._posterior(self._observed(is_known, answers))
            line, worth = self._most_telling(scores, covariance, np.flatnonzero(may_ask & ~is_known))
            chosen.append((line, scores[line], worth))
            is_known[line], answers[line] = True, np.arange(scores.shape[1]) == scores[line].argmax()
        return chosen

    def _resembled(self) -> Ints:
        """For each line and sense, whether it is liker than average to the sense's judged lines or to all of them.

        A judgement also pushes the lines that are unlike it the opposite way, which is no reason to move one.
        """
        judged = self._present * self.is_judged[:, None]
        return np.asarray(np.maximum(*(self.points @ (self.points.T @ each) for each in (self._present, judged))) > 0)

    def _most_telling(self, scores: Floats, covariance: Floats, candidates: Ints) -> tuple[int, float]:
        """Doubtful lines that are like many others are short-listed, and then each possible answer is tried."""
        scores = np.column_stack([scores, np.zeros(len(scores))])  # for a sense that is not there yet
        odds, best, features = _softmax(scores / SOFTNESS), scores.argmax(axis=1), self._features
        reach = features[candidates] @ covariance
        variances = (reach * features[candidates]).sum(axis=1) + NOISE
        influence = ((reach @ (features.T @ features)) * reach).sum(axis=1) / variances
        promise = influence * np.sqrt(1 - odds[candidates].max(axis=1) + LEAST_DOUBT)
        worths = {}
        for row in np.argsort(-promise.round(7), kind="stable")[:SHORTLIST]:
            line, gains = int(candidates[row]), features @ reach[row] / variances[row]
            after = _softmax((scores + gains[:, None] * (np.eye(odds.shape[1]) - scores[line])[:, None]) / SOFTNESS)
            put_right = (after.max(axis=2) - after[:, np.arange(len(scores)), best]).sum(axis=1)
            worths[line] = round(float(put_right @ odds[line]), 7)
        line = max(worths, key=worths.__getitem__)
        return line, worths[line]

    def _observed(self, is_known: Ints, answers: Floats) -> Observations:
        return Observations(self._features[is_known], (answers - self._prior)[is_known], NOISE)

    def _held(self) -> Observations:
        """One who only corrects lets the rest of each cluster stand, so its mean counts as observed."""
        staying = self._clusters * self._present
        moved = (self._clusters - staying)[self.is_judged].sum(axis=0)
        firmness = (HOLD + HOLD_A_MOVE * moved) * self._correcting
        rest = staying * ~self.is_judged[:, None]
        held = np.flatnonzero((firmness > 0) & rest.any(axis=0))
        sizes = rest[:, held].sum(axis=0)
        means = (rest[:, held] / sizes).T
        surprises = HELD_AT * (np.eye(len(moved))[held] - means @ self._prior)
        return Observations(means @ self._features, surprises, (1 / firmness[held] + NOISE / sizes)[:, None])

    def _posterior(self, *observations: Observations) -> tuple[Floats, Floats]:
        """Each line's score for each sense, and the covariance of the weights."""
        precision = np.eye(self._features.shape[1]) + sum(o.features.T @ (o.features / o.noise) for o in observations)
        covariance = np.linalg.inv(precision)
        weights = covariance @ sum(o.features.T @ (o.surprises / o.noise) for o in observations)
        return self._prior + self._features @ weights, covariance

    @cached_property
    def _correcting(self) -> float:
        """How far the judged lines are exceptions: 1 if all were moved, and 0 once one in three was confirmed."""
        confirmed = int((self.found == self.senses)[self.is_judged].sum())
        return max(1 - 2 * confirmed / max(int(self.is_judged.sum()) - confirmed, 1), 0)

    @cached_property
    def _present(self) -> Floats:
        return np.asarray(np.eye(self.senses.max() + 1)[self.senses])

    @cached_property
    def _clusters(self) -> Floats:
        return np.asarray(self.found[:, None] == np.arange(self.senses.max() + 1), dtype=float)

    @cached_property
    def _features(self) -> Floats:
        return np.column_stack([self.points, OF_CLUSTER**0.5 * self._clusters, np.full(len(self.points), OF_ALL**0.5)])

    @cached_property
    def _prior(self) -> Floats:
        """A line's own cluster, and those of its neighbours."""
        size = len(self.points)
        voters, votes = np.arange(0, size, -(-size // MOST_NEIGHBOURS)), []
        for rows in np.array_split(np.arange(size), -(-size // MOST_NEIGHBOURS)):
            weights = np.exp(NEIGHBOURLY * self.points[rows] @ self.points[voters].T) * (rows[:, None] != voters)
            votes.append(weights @ self._clusters[voters] / weights.sum(axis=1, keepdims=True).clip(1e-9))
        return np.asarray(PRIOR * ((1 - NEIGHBOURS_SAY) * self._clusters + NEIGHBOURS_SAY * np.concatenate(votes)))


def halves(points: Floats) -> Ints:
    """For each point, its side of the best cut in two: the means of two clusters, begun from the main axis."""
    centred = points - points.mean(axis=0)
    if not centred.round(7).any():
        return np.zeros(len(points), dtype=bool)
    side = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1] > 0
    for _ in range(20):
        one, other = centred[side].mean(axis=0), centred[~side].mean(axis=0)
        side = (centred - (one + other) / 2) @ (one - other) > 0
    return np.asarray(side)


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
