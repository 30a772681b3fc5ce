import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from senseweave import Answers, Component, Key, Protocol, hookimpl, mean_score, param, read_key
from senseweave.toolkit import InputError

from ..metrics.cluster_sizes import Clusters
from ..metrics.v_measure import VMeasure


class Semeval2010(Protocol):
    """SemEval-2010 task 14: V-measure and paired F weighted by usages, and supervised recall.

    Scores are also given for nouns and verbs. Supervised recall needs the task's splits, which are looked
    for in `sup_eval/80_20/all` near the gold key.
    """

    splits: Path | None = param(None, "The folder that holds mapping.N.key and test.N.key.")

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        words, by_first_label = gold.beside(system), gold.beside(system.first_labels())
        scores = {}
        for ending, suffix in (("", ""), (".n", "-nouns"), (".v", "-verbs")):
            if names := [name for name in words if name.endswith(ending)]:
                chosen = [words[name] for name in names]
                v_measure = mean_score(VMeasure().score, chosen, by_usages=True)
                paired_f = mean_score(_paired_f, [by_first_label[name] for name in names], by_usages=True)
                scores[f"v-measure{suffix}"], scores[f"paired-f{suffix}"] = v_measure, paired_f
                scores[f"avg{suffix}"] = math.sqrt(v_measure * paired_f)
                scores[f"clusters{suffix}"] = mean_score(Clusters().score, chosen)
        return scores | self._supervised(gold, system)

    def _supervised(self, gold: Key, system: Key) -> dict[str, float]:
        nearby = (folder / "sup_eval/80_20/all" for folder in gold.path.absolute().parents[:3])
        folder = self.splits or next(filter(Path.is_dir, nearby), None)
        recalls = {}
        for mapping in sorted(folder.glob("mapping.*.key")) if folder else ():
            test = read_key(mapping.with_name(mapping.name.replace("mapping", "test")))
            recalls[f"supervised-recall-{mapping.suffixes[-2][1:]}"] = _recall(read_key(mapping), test, system)
        if self.splits and not recalls:
            raise InputError(f"{self.splits}: there are no files named mapping.N.key here.")
        return {"supervised-recall": float(np.mean(list(recalls.values()))), **recalls} if recalls else {}


def _paired_f(answers: Answers) -> float:
    """The task counts a cluster or sense of one usage as one pair."""
    both, sense, cluster = answers.pairs
    lone_senses, lone_clusters = answers.table.sum(axis=1) == 1, answers.table.sum(axis=0) == 1
    lone_in_both = answers.table[lone_senses][:, lone_clusters].sum()
    return float(2 * (both + lone_in_both) / (sense + lone_senses.sum() + cluster + lone_clusters.sum()))


def _recall(mapping: Key, test: Key, system: Key) -> float:
    """Learn P(sense | cluster) on the mapping split, and give each test usage its likeliest sense."""
    correct = total = 0
    for word, usages in test.labels.items():
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for usage, senses in mapping.labels.get(word, {}).items():
            for cluster, share in _shares(system.answer(word, usage)).items():
                for sense, weight in _shares(senses).items():
                    counts[cluster][sense] += share * weight
        for usage, senses in usages.items():
            votes: dict[str, float] = defaultdict(float)
            for cluster, share in _shares(system.answer(word, usage)).items():
                for sense, probability in _shares(counts[cluster]).items():
                    votes[sense] += share * probability
            correct += max(sorted(votes), key=votes.__getitem__, default=None) in senses
            total += 1
    return correct / total


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1
    return {label: weight / total for label, weight in weights.items()}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Semeval2010]
