import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from senseweave import Answers, ByWord, Component, Key, Protocol, hookimpl, mean_score, param, read_key
from senseweave.toolkit import Floats, InputError

from ..metrics.cluster_sizes import Clusters
from ..metrics.v_measure import VMeasure

GROUPS = {"": "", ".n": "-nouns", ".v": "-verbs"}


class Semeval2010(Protocol):
    """SemEval-2010 task 14: V-measure and paired F weighted by usages, and supervised recall.

    Scores are also given for nouns and verbs. Supervised recall needs the task's splits, which are looked
    for in `sup_eval/80_20/all` near the gold key.
    """

    splits: Path | None = param(None, "The folder that holds mapping.N.key and test.N.key.")

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        words, by_first_label = gold.beside(system), gold.beside(system.first_labels())
        scores = {}
        for ending, suffix in GROUPS.items():
            if names := [name for name in words if name.endswith(ending)]:
                chosen = [words[name] for name in names]
                v_measure = mean_score(VMeasure().score, chosen, by_usages=True)
                paired_f = mean_score(_paired_f, [by_first_label[name] for name in names], by_usages=True)
                scores[f"v-measure{suffix}"], scores[f"paired-f{suffix}"] = v_measure, paired_f
                scores[f"avg{suffix}"] = math.sqrt(v_measure * paired_f)
                scores[f"clusters{suffix}"] = mean_score(Clusters().score, chosen)
        recalls = {name: _weighted_mean(part) for name, part in self._recalls(gold, system).items()}
        return scores | ({"supervised-recall": float(np.mean(list(recalls.values()))), **recalls} if recalls else {})

    def by_word(self, gold: Key, system: Key) -> Mapping[str, ByWord]:
        words, by_first_label = gold.beside(system), gold.beside(system.first_labels())
        sizes = {name: word.size for name, word in words.items()}
        whole = {
            "v-measure": ByWord({name: VMeasure().score(word) for name, word in words.items()}, sizes),
            "paired-f": ByWord({name: _paired_f(word) for name, word in by_first_label.items()}, sizes),
            "clusters": ByWord({name: Clusters().score(word) for name, word in words.items()}),
        }
        parts = {
            metric + suffix: ByWord({name: value for name, value in values.items() if name.endswith(ending)}, weights)
            for ending, suffix in GROUPS.items()
            for metric, (values, weights) in whole.items()
        }
        return parts | self._recalls(gold, system)

    def from_means(self, means: Mapping[str, Floats]) -> Mapping[str, Floats]:
        scores = dict(means)
        for suffix in GROUPS.values():
            scores[f"avg{suffix}"] = np.sqrt(means[f"v-measure{suffix}"] * means[f"paired-f{suffix}"])
        if recalls := [each for name, each in means.items() if name.startswith("supervised-recall")]:
            scores["supervised-recall"] = np.mean(recalls, axis=0)
        return scores

    def direction(self, name: str) -> int:
        return 0 if name.startswith("clusters") else 1

    def _recalls(self, gold: Key, system: Key) -> dict[str, ByWord]:
        """For each split that has test usages of the gold key."""
        nearby = (folder / "sup_eval/80_20/all" for folder in gold.path.absolute().parents[:3])
        folder = self.splits or next(filter(Path.is_dir, nearby), None)
        recalls = {}
        for mapping in sorted(folder.glob("mapping.*.key")) if folder else ():
            test = read_key(mapping.with_name(mapping.name.replace("mapping", "test")))
            recall = _recall(_among(read_key(mapping), gold), _among(test, gold), system)
            if recall.values:
                recalls[f"supervised-recall-{mapping.suffixes[-2][1:]}"] = recall
        if self.splits and not recalls:
            raise InputError(f"{self.splits}: there are no files named mapping.N.key here with the gold key's usages.")
        return recalls


def _weighted_mean(part: ByWord) -> float:
    weights = [part.weights[word] for word in part.values] if part.weights else None
    return float(np.average(list(part.values.values()), weights=weights))


def _paired_f(answers: Answers) -> float:
    """The task counts a cluster or sense of one usage as one pair."""
    both, sense, cluster = answers.pairs
    lone_senses, lone_clusters = answers.table.sum(axis=1) == 1, answers.table.sum(axis=0) == 1
    lone_in_both = answers.table[lone_senses][:, lone_clusters].sum()
    return float(2 * (both + lone_in_both) / (sense + lone_senses.sum() + cluster + lone_clusters.sum()))


def _among(split: Key, gold: Key) -> Key:
    """A comparison may score only some of the task's words and usages."""
    kept = {w: {u: each for u, each in usages.items() if gold.answer(w, u)} for w, usages in split.labels.items()}
    return Key(split.path, {word: usages for word, usages in kept.items() if usages})


def _recall(mapping: Key, test: Key, system: Key) -> ByWord:
    """Learn P(sense | cluster) on the mapping split, and give each test usage its likeliest sense."""
    recalls = {}
    for word, usages in test.labels.items():
        correct = 0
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
        recalls[word] = correct / len(usages)
    return ByWord(recalls, {word: len(usages) for word, usages in test.labels.items()})


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1
    return {label: weight / total for label, weight in weights.items()}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Semeval2010]
