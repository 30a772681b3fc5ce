"""Clustering every word with every method. Finished words are cached, so a broken run resumes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from senseweave.arrays import Arrays, Floats, Ints, pack_json, unpack_json
from senseweave.clustering.pipeline import Method
from senseweave.clustering.runner import WordRunner, prepare_views
from senseweave.clustering.vectors import usages_key
from senseweave.data.dataset import Dataset
from senseweave.feedback import progress
from senseweave.fingerprint import digest
from senseweave.models.background import Background
from senseweave.parallel import Workers
from senseweave.text.usage import Usage


@dataclass(frozen=True)
class Outcome:
    """What one method made of one word."""

    labels: Ints
    memberships: Floats | None
    view_wins: dict[str, int]
    chosen: str


def cluster_words(dataset: Dataset, methods: Sequence[Method], workers: Workers) -> list[list[Outcome]]:
    """For each word, an outcome for each method."""
    background, words = dataset.background, dataset.words
    method_keys = [method.cache_key for method in methods]
    keys = [digest(usages_key(word.usages, background), method_keys) for word in words]
    done = {number: arrays for number, key in enumerate(keys) if (arrays := background.cache.load("runs", key))}
    if missing := [number for number in range(len(words)) if number not in done]:
        prepare_views(methods, [usage for number in missing for usage in words[number].usages], background)
        tasks = [(keys[number], words[number].usages) for number in missing]
        results = workers.map(partial(_cluster_word, methods, background), tasks)
        done |= zip(missing, progress(results, "Clustering", len(missing), "words"), strict=True)
    return [_outcomes(done[number]) for number in range(len(words))]


def _cluster_word(methods: Sequence[Method], background: Background, task: tuple[str, Sequence[Usage]]) -> Arrays:
    key, usages = task
    runner = WordRunner(usages, background)
    results = [runner.cluster(method) for method in methods]
    arrays: dict[str, Any] = {
        f"memberships {n}": r.memberships for n, r in enumerate(results) if r.memberships is not None
    }
    arrays["labels"] = np.array([result.labels for result in results], dtype=np.int32)
    arrays["notes"] = pack_json([(result.view_wins, result.chosen) for result in results])
    background.cache.store("runs", key, arrays)
    return arrays


def _outcomes(arrays: Arrays) -> list[Outcome]:
    notes = enumerate(unpack_json(arrays["notes"]))
    return [Outcome(arrays["labels"][n], arrays.get(f"memberships {n}"), wins, chosen) for n, (wins, chosen) in notes]
