"""What ten judged lines a word teach, with gold standing in for the lexicographer.

Usage: teaching.py [--design] [--words N] [SET...]

Each set's words are put in the order of a digest. Every other one was used to design the learner, and the rest are
reported. A line is judged by moving it to the sense that stands for its gold sense: the one that earlier judgements
used, or else the largest that mostly has it, or else a new one. The score is the ARI of the lines that were not judged,
before and after `resort`, as a mean over the words that have several senses.
"""

import argparse
import logging
import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import adjusted_rand_score
from timing import data

from senseweave import Runtime, Workbench
from senseweave.base.fingerprint import digest
from senseweave.data.collection import Collection
from senseweave.tasks.induce import induce_dataset
from senseweave.tasks.plan import Plan

SETS = {
    "senseval2": "en/senseval2/eng-lex-sample.training.xml.gz",
    "tatoeba": "ja/tatoeba-senses.tsv",
    "line-hard-serve-interest": "en/line-hard-serve-interest",
    "dwug": "en/dwug/data",
}
USAGES, FEWEST_USAGES, JUDGED, RANDOM_DRAWS = 100, 30, 10, 3


def judge(bench: Workbench, word: str, line: str, gold: dict[str, str], homes: dict[str, str]) -> None:
    if gold[line] not in homes:
        senses: dict[str, Counter[str]] = {}
        for each in bench.lines(word):
            if each.id in gold and each.sense not in homes.values():
                senses.setdefault(each.sense, Counter())[gold[each.id]] += 1
        fitting = [key for key, counts in senses.items() if max(sorted(counts), key=counts.get) == gold[line]]
        if not fitting:
            homes[gold[line]] = bench.new_sense(word, line).sense
            return
        homes[gold[line]] = max(fitting, key=lambda key: senses[key].total())
    bench.move(word, line, homes[gold[line]])


def trial(bench: Workbench, word: str, gold: dict[str, str], seed: int | None) -> tuple[float, float]:
    """ARI before and after. Lines come from the queue, or at random if there is a seed."""
    before, homes, judged = {line.id: line.sense for line in bench.lines(word)}, {}, []
    gold = {line: gold[line] for line in sorted(before) if gold[line]}
    drawn = random.Random(seed).sample(list(gold), JUDGED)
    for line in drawn:
        if seed is None:
            queues = (bench.queue(word, count) for count in (1, 30))  # a few lines have no gold
            line = next(each.line.id for queue in queues for each in queue if each.line.id in gold)
        judge(bench, word, line, gold, homes)
        judged.append(line)
    bench.resort(word)
    after = {line.id: line.sense for line in bench.lines(word)}
    for step in bench.history(word):
        if not step.is_undone:
            bench.undo(step)
    others = [line for line in gold if line not in judged]
    first, second = (
        adjusted_rand_score([gold[n] for n in others], [each[n] for n in others]) for each in (before, after)
    )
    return first, second


def scores(name: str, is_design: bool, most_words: int | None) -> np.ndarray:
    """For each word: ARI before and after, with the queue and then with random lines."""
    runtime, path = Runtime(), data(SETS[name])
    plan = Plan.make(None, {"path": path, "max_usages": USAGES})
    collection = Collection(plan.data, runtime)
    words = sorted(collection.dataset().words, key=lambda word: digest(word.name))[0 if is_design else 1 :: 2]
    golds = {word.name: {record.id: record.sense for record in word.records} for word in words}
    golds = {
        word: gold for word, gold in golds.items() if len(set(gold.values()) - {""}) > 1 and len(gold) >= FEWEST_USAGES
    }
    golds = dict(list(golds.items())[:most_words])
    found = []
    with TemporaryDirectory() as folder:
        induce_dataset(collection.dataset(words=list(golds)), plan, runtime).save(Path(folder, "result"))
        with Workbench(Path(folder, "result"), save_after=3600) as bench:
            for word, gold in golds.items():
                at_random = [trial(bench, word, gold, seed) for seed in range(RANDOM_DRAWS)]
                found.append([*trial(bench, word, gold, None), *np.mean(at_random, axis=0)])
    return np.array(found)


def gain(values: np.ndarray) -> str:
    return f"{values.mean():+.3f} ± {values.std(ddof=1) / len(values) ** 0.5:.3f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sets", nargs="*", default=["senseval2", "tatoeba"])
    parser.add_argument("--design", action="store_true")
    parser.add_argument("--words", type=int)
    arguments = parser.parse_args()
    logging.getLogger("senseweave").setLevel(logging.ERROR)
    for name in arguments.sets:
        before, after, random_before, random_after = scores(name, arguments.design, arguments.words).T
        print(
            f"{name}, {len(before)} words: queue {before.mean():.3f} -> {after.mean():.3f} ({gain(after - before)}), "
            f"random {random_before.mean():.3f} -> {random_after.mean():.3f} ({gain(random_after - random_before)})",
            flush=True,
        )
