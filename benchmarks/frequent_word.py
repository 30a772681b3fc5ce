"""A frequent word under the default preset: screening beside encoding every usage.

Usage: frequent_word.py [WORD] | --planted [WORD...] | --first

With a WORD of OANC (by default `cell`), it times `induce` both ways on an indexed corpus, and compares the results.
--planted compares them with the gold of line-hard-serve-interest, as it is (ARI) and with rare senses planted
(the share found).
--first times the first senses of later words in an open corpus, from 200 usages of each.
"""

import logging
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from sklearn.metrics import adjusted_rand_score
from timing import data

import senseweave
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.senses import screening
from senseweave.senses.driver import cluster_words
from senseweave.spec.spec import Spec
from senseweave.toolkit import log

OANC = "en/oanc.jsonl.gz"
EVERY_USAGE = 10**9
# These words have about 4,000 usages, so the reading is cut to the twelfth of the rest that it is among 20,000.
SAMPLES_AND_READING = ((2000, 180), (400, 300))
PLANTED = (4, 12)


def reading(count: int) -> AbstractContextManager[object]:
    return patch.object(screening, "READ", count)


def timed_senses(word: str, read: int) -> tuple[senseweave.Induction, float]:
    with TemporaryDirectory() as cache, reading(read):
        corpus = senseweave.OpenCorpus(data(OANC), runtime=senseweave.Runtime(cache))
        corpus.index()
        corpus.senses("kettle")  # loads the models, and encodes the candidate synonyms
        start = time.perf_counter()
        return corpus.senses(word), time.perf_counter() - start


def compare(word: str) -> None:
    (screened, quick), (full, slow) = (timed_senses(word, read) for read in (screening.READ, EVERY_USAGE))
    ours, theirs = ([row["cluster"] for row in each.assignments()] for each in (screened, full))
    print(f"{len(ours):,} usages: screened {quick:.1f} s, in full {slow:.1f} s: {slow / quick:.1f} times")
    print(f"ARI between them {adjusted_rand_score(ours, theirs):.3f}")
    shared, sizes = Counter(zip(theirs, ours, strict=True)), Counter(ours)
    for sense in full[word].proper_senses:
        match = max(sizes, key=lambda number: shared[sense.number, number] / (sense.size + sizes[number]))
        print(f"{sense.size:7} in full,{sizes[match]:7} screened,{shared[sense.number, match]:7} both: {sense.name}")


def trials(dataset: Dataset) -> Iterator[tuple[str, Dataset]]:
    """Each word as it is, and with only a few usages left of one of its lesser senses, for each of those."""
    for word in dataset.words:
        yield "natural", replace(dataset, words=[word])
        gold = np.array([record.sense for record in word.records])
        for sense, _ in Counter(gold.tolist()).most_common()[1:]:
            for count in PLANTED:
                kept = np.setdiff1d(np.arange(len(gold)), np.flatnonzero(gold == sense)[count:])
                yield f"{count} planted", replace(dataset, words=[word.subset(kept.tolist())])


def planted(words: list[str]) -> None:
    for sample, read in SAMPLES_AND_READING:
        spec, runtime = Spec({"pipeline": "neural"}), senseweave.Runtime()
        settings = {"path": data("en/line-hard-serve-interest"), "sample": sample, "words": words}
        dataset = Collection(spec.data(settings), runtime).dataset()
        method, scores = spec.builder("en").base_method(), defaultdict(list)
        for kind, trial in trials(dataset):
            gold = np.unique([record.sense for record in trial.words[0].records], return_inverse=True)[1]
            for way, count in (("in full", EVERY_USAGE), ("screened", read)):
                with reading(count):
                    labels = cluster_words(trial, [method], runtime.workers)[0][0].labels
                score = adjusted_rand_score(gold, labels) if kind == "natural" else finds_rarest(gold, labels)
                scores[f"{kind}, {way}"].append(score)
        for name, values in sorted(scores.items()):
            print(f"sample {sample}, {name}: {np.mean(values):.3f} of {len(values)}", flush=True)


def finds_rarest(gold: np.ndarray, labels: np.ndarray) -> bool:
    is_planted = gold == np.bincount(gold).argmin()
    return (2 * np.bincount(labels, is_planted) / (is_planted.sum() + np.bincount(labels))).max() >= 0.5


def first_senses() -> None:
    with TemporaryDirectory() as cache:
        corpus = senseweave.OpenCorpus(data(OANC), max_usages=200, runtime=senseweave.Runtime(cache))
        corpus.index()
        for word in ("bank", "plant", "draw", "charge", "sharp"):
            start, cpu = time.perf_counter(), time.process_time()
            corpus.senses(word)
            print(f"{word}: {time.perf_counter() - start:.1f} s, CPU {time.process_time() - cpu:.1f} s", flush=True)


if __name__ == "__main__":
    log.setLevel(logging.ERROR)
    first, *others = sys.argv[1:] or ["cell"]
    if first == "--planted":
        planted(others)
    elif first == "--first":
        first_senses()
    else:
        compare(first)
