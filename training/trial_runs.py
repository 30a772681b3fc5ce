"""Clustering the dev sets' trials under many settings, with each step done once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from dev_sets import Trial
from sklearn.metrics import roc_auc_score

from senseweave import Answers, Background, Evidence, NamedMatrix, View, build_vectors
from senseweave.base.fingerprint import digest
from senseweave.toolkit import Labelling, Space, component
from senseweave_plugins.clusterers.cautious_link import CautiousLink
from senseweave_plugins.combiners.weighted_sum import WeightedSum
from senseweave_plugins.metrics.ari import AdjustedRandIndex
from senseweave_plugins.metrics.rare_senses import RareSenses
from senseweave_plugins.normalizers.log_odds import LogOdds
from senseweave_plugins.refiners.one_sense import OneSense, signs_of_senses
from senseweave_plugins.stop_criteria.same_sense import SameSense

# What the cut is chosen for, beside 1 for the mean ARI of the sets' words that have several senses.
RARE_SENSE_WORTH, SURPLUS_CLUSTER_COST = 0.15, 0.02
FEWEST_FOR_PLACING, MANY_USAGES = 10, 50


@dataclass(frozen=True)
class Sample:
    """A trial, with its views' vectors."""

    data_set: str
    kind: str
    half: int
    gold: np.ndarray
    spaces: Mapping[str, Space]

    @cached_property
    def senses(self) -> int:
        return int(self.gold.max()) + 1

    def pairs(self, labels: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The cosines of all pairs in these views, and whether each pair shares a sense."""
        upper = np.triu_indices(len(self.gold), 1)
        cosines = np.array([self.spaces[label].cosines()[upper] for label in labels])
        return cosines, (self.gold[:, None] == self.gold)[upper]


class Outcome(NamedTuple):
    sample: Sample
    clusters: int
    ari: float
    rare_senses: float


def samples_of(name: str, trials: Sequence[Trial], views: Mapping[str, Any], background: Background) -> list[Sample]:
    made = {label: component(View, view) for label, view in views.items()}
    for view in made.values():
        view.prepare([usage for trial in trials if trial.kind == "natural" for usage in trial.word.usages], background)
    samples = []
    for trial in trials:
        usages = [trial.word.usages[row] for row in trial.rows]
        spaces = {}
        for label, view in made.items():
            gram = Space(build_vectors(view, usages, background)).gram
            spaces[label] = Space(NamedMatrix(gram, None), gram)  # the vectors themselves would fill the memory
        half = int(digest(trial.word.name.partition(".")[0]), 16) % 2
        samples.append(Sample(name, trial.kind, half, trial.gold, spaces))
    return samples


class Run:
    """One sample's tree, under one weighing of the views."""

    def __init__(
        self, sample: Sample, weights: Mapping[str, float], log_odds: Mapping[str, float], caution: float
    ) -> None:
        self.sample, self._settings = sample, (weights, log_odds, caution)
        spaces = {label: sample.spaces[label] for label in weights}
        self.evidence = Evidence(len(sample.gold), spaces.copy, LogOdds(**log_odds), WeightedSum(weights=weights))
        self._tree = CautiousLink(caution=caution).cluster(self.evidence)
        self._labels: dict[int, np.ndarray] = {}
        self._outcomes: dict[bytes, Outcome] = {}
        self._signs: dict[bytes, tuple[float, ...]] = {}

    def labels(self, stop: SameSense, one_sense: OneSense | None = None) -> np.ndarray:
        merges = stop.cut(self._tree, self.evidence)
        if merges not in self._labels:
            self._labels[merges] = self._tree.labels(merges)
        labels = self._labels[merges]
        if (
            one_sense
            and labels.max()
            and np.dot(one_sense.weights, self.signs(labels, one_sense)) < one_sense.threshold
        ):
            return np.zeros_like(labels)
        return labels

    def signs(self, labels: np.ndarray, one_sense: OneSense) -> tuple[float, ...]:
        if labels.tobytes() not in self._signs:
            self._signs[labels.tobytes()] = signs_of_senses(one_sense.cosines(self.evidence), labels)
        return self._signs[labels.tobytes()]

    def outcome(self, stop: SameSense, one_sense: OneSense | None = None) -> Outcome:
        labels = self.labels(stop, one_sense)
        if labels.tobytes() not in self._outcomes:
            answers = Answers(Labelling(self.sample.gold), Labelling(labels))
            scores = AdjustedRandIndex().score(answers), RareSenses().score(answers)
            self._outcomes[labels.tobytes()] = Outcome(self.sample, int(labels.max()) + 1, *scores)
        return self._outcomes[labels.tobytes()]

    def pair_auc(self) -> float:
        gold, upper = self.sample.gold, np.triu_indices(len(self.sample.gold), 1)
        return float(roc_auc_score((gold[:, None] == gold)[upper], self.evidence.similarity[upper]))

    def placements(self, stop: SameSense, one_sense: OneSense) -> tuple[np.ndarray, ...] | None:
        """Every other usage is clustered, and the rest are new.

        Gives their scores, the clusters, and whether each new usage has each cluster's commonest gold sense.
        """
        gold = self.sample.gold
        if self.sample.kind != "natural" or len(gold) < FEWEST_FOR_PLACING:
            return None
        labels = self._known_half.labels(stop, one_sense)
        commonest = np.array([np.bincount(gold[::2][labels == each]).argmax() for each in range(labels.max() + 1)])
        return self.evidence.similarity[1::2, ::2], labels, gold[1::2, None] == commonest

    def confidences(self, stop: SameSense, one_sense: OneSense) -> list[tuple[float, bool]]:
        """For each new usage: the confidence, and whether it was placed rightly."""
        if not (placed := self.placements(stop, one_sense)):
            return []
        scores, labels, is_right_in = placed
        nearest, confidence, _ = stop.assess(scores, labels)
        return list(zip(confidence, is_right_in[np.arange(len(nearest)), nearest], strict=True))

    @cached_property
    def _known_half(self) -> "Run":
        rows = np.arange(0, len(self.sample.gold), 2)
        spaces = {label: space.part(rows) for label, space in self.sample.spaces.items()}
        return Run(Sample(self.sample.data_set, "natural", 0, self.sample.gold[rows], spaces), *self._settings)


def summary(outcomes: Sequence[Outcome]) -> dict[str, float]:
    values = defaultdict(list)
    for each in outcomes:
        senses = each.sample.senses
        if each.sample.kind == "one":
            values["one"].append(each.clusters == 1)
            if len(each.sample.gold) >= MANY_USAGES:
                values["one among many"].append(each.clusters == 1)
        elif each.sample.kind == "natural" and senses > 1:
            values[f"ARI {each.sample.data_set}"].append(each.ari)
        elif each.sample.kind == "rare":
            values["rare found"] += [each.rare_senses] * (senses - 1)
            values["their clusters"].append(each.clusters)
            values["their senses"].append(senses)
    return {name: float(np.mean(each)) for name, each in sorted(values.items())}


def merit(scores: Mapping[str, float]) -> float:
    total = float(np.mean([score for name, score in scores.items() if name.startswith("ARI")]))
    total += RARE_SENSE_WORTH * scores.get("rare found", 0)
    return total - SURPLUS_CLUSTER_COST * max(0, scores.get("their clusters", 0) - scores.get("their senses", 0))
