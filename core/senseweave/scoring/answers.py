"""One word's gold senses beside a system's clusters."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from senseweave.base.arrays import Floats, Ints, Matrix
from senseweave.scoring.statistics import mean


@dataclass(frozen=True, eq=False)
class Labelling:
    labels: Ints
    """One label for each usage."""
    graded: Floats | None = None
    """Usages by labels. NaN is a label that the usage lacks, which official scorers tell from weight 0."""

    @classmethod
    def of(cls, answers: Sequence[Mapping[str, float]]) -> "Labelling":
        """From {label: weight} for each usage. Usages with no label form one more group."""
        columns = {label: column for column, label in enumerate(sorted(set().union(*answers)))}
        weights = np.full((len(answers), len(columns)), np.nan)
        labels = np.full(len(answers), len(columns))
        for row, answer in enumerate(answers):
            if answer:
                weights[row, [columns[label] for label in answer]] = list(answer.values())
                labels[row] = columns[max(answer, key=answer.__getitem__)]
        return cls(labels, weights)

    @cached_property
    def weights(self) -> Floats:
        """Usages by labels, with each usage's weights divided by their maximum."""
        if self.graded is None:
            return np.asarray(self.labels[:, None] == np.unique(self.labels), dtype=np.float64)
        graded = np.nan_to_num(self.graded)
        return np.asarray(graded / graded.max(axis=1, keepdims=True, initial=np.finfo(graded.dtype).tiny))

    @cached_property
    def present(self) -> Matrix:
        """Usages by labels: whether the usage has the label."""
        return self.weights > 0 if self.graded is None else ~np.isnan(self.graded)


@dataclass(frozen=True, eq=False)
class Answers:
    gold: Labelling
    system: Labelling

    @property
    def size(self) -> int:
        return len(self.gold.labels)

    @cached_property
    def table(self) -> Ints:
        """Senses by clusters: how many usages each pair shares. No row or column is empty."""
        senses, clusters = self.gold.labels, self.system.labels
        shape = senses.max() + 1, clusters.max() + 1
        table = np.bincount(senses * shape[1] + clusters, minlength=shape[0] * shape[1]).reshape(shape)
        return np.asarray(table[table.any(axis=1)][:, table.any(axis=0)])

    @cached_property
    def pairs(self) -> tuple[int, int, int]:
        """The numbers of pairs that share both, that share a sense, and that share a cluster."""
        groups = self.table, self.table.sum(axis=1), self.table.sum(axis=0)
        both, sense, cluster = (int((sizes * (sizes - 1)).sum()) // 2 for sizes in groups)
        return both, sense, cluster

    @cached_property
    def entropies(self) -> tuple[float, float, float]:
        """The joint entropy, that of the senses, and that of the clusters, in nats."""
        groups = self.table[self.table > 0], self.table.sum(axis=1), self.table.sum(axis=0)
        joint, sense, cluster = (float((sizes * np.log(self.size / sizes)).sum()) / self.size for sizes in groups)
        return joint, sense, cluster


def harmonic_mean(first: float, second: float) -> float:
    return 2 * first * second / (first + second) if first + second else 0.0


def mean_score(score: Callable[[Answers], float], words: Sequence[Answers], by_usages: bool = False) -> float:
    """The mean over the words on which the score is defined."""
    scores = np.array([score(word) for word in words])
    return float(mean(scores, np.array([word.size if by_usages else 1.0 for word in words])))
