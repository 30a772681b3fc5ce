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
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import mode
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
USAGES, FEWEST_USAGES, JUDGED, CORRECTED, DRAWS = 100, 30, 10, 5, 3

Gold = dict[str, str]


def judge(bench: Workbench, word: str, line: str, gold: Gold, homes: dict[str, str]) -> None:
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


def queued(bench: Workbench, word: str, gold: Gold) -> Iterator[str]:
    for _ in range(JUDGED):
        queues = (bench.queue(word, count) for count in (1, 30))  # a few lines have no gold
        yield next(each.line.id for queue in queues for each in queue if each.line.id in gold)


def at_random(seed: int, bench: Workbench, word: str, gold: Gold) -> list[str]:
    return random.Random(seed).sample(list(gold), JUDGED)


def misplaced(seed: int, bench: Workbench, word: str, gold: Gold) -> list[str]:
    """Lines that differ from most of their sense, for one who corrects a few and confirms none."""
    homes = {line.id: line.sense for line in bench.lines(word)}
    usual = {home: mode(gold[line] for line in gold if homes[line] == home) for home in {homes[line] for line in gold}}
    wrong = [line for line in gold if gold[line] != usual[homes[line]]]
    return random.Random(seed).sample(wrong, min(CORRECTED, len(wrong)))


def trial(bench: Workbench, word: str, gold: Gold, choose: Callable[..., Iterable[str]]) -> tuple[float, float]:
    """ARI before and after."""
    before, homes, judged = {line.id: line.sense for line in bench.lines(word)}, {}, []
    gold = {line: gold[line] for line in sorted(before) if gold[line]}
    for line in choose(bench, word, gold):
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


WAYS = {
    f"{JUDGED} from the queue": [queued],
    f"{JUDGED} at random": [partial(at_random, seed) for seed in range(DRAWS)],
    f"{CORRECTED} corrections": [partial(misplaced, seed) for seed in range(DRAWS)],
}


def scores(name: str, is_design: bool, most_words: int | None) -> np.ndarray:
    """For each word and each of `WAYS`: ARI before and after."""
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
                found.append(
                    [np.mean([trial(bench, word, gold, each) for each in way], axis=0) for way in WAYS.values()]
                )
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
        found = scores(name, arguments.design, arguments.words)
        for way, (before, after) in zip(WAYS, found.transpose(1, 2, 0), strict=True):
            change = f"{before.mean():.3f} -> {after.mean():.3f}, {gain(after - before)}"
            print(f"{name}, {len(found)} words, {way}: {change}", flush=True)
