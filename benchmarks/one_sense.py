"""How often a preset answers "one" when it is given the usages of a single gold sense.

Usage: one_sense.py PRESET SET...
"""

import sys

import numpy as np
from quality import SETS
from timing import data

import senseweave
from senseweave.clustering.runner import WordRunner, prepare_views
from senseweave.data.collection import Collection
from senseweave.tasks.plan import Plan

FEWEST_USAGES = 10


def answers(preset: str, name: str) -> list[int]:
    plan = Plan.make(preset, {"path": data(SETS[name][0])})
    dataset = Collection(plan.data, senseweave.Runtime()).dataset()
    method = plan.method(dataset.language)
    groups = [
        [usage for usage, record in zip(word.usages, word.records, strict=True) if record.sense == sense]
        for word in dataset.words
        for sense in sorted({record.sense for record in word.records})
    ]
    groups = [usages for usages in groups if len(usages) >= FEWEST_USAGES]
    prepare_views([method], [usage for usages in groups for usage in usages], dataset.background)
    return [WordRunner(usages, dataset.background).cluster(method).labels.max() + 1 for usages in groups]


if __name__ == "__main__":
    for name in sys.argv[2:]:
        found = np.array(answers(sys.argv[1], name))
        print(f"{name}: one sense for {(found == 1).mean():.0%} of {len(found)} groups", flush=True)
