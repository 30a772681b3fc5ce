"""A model-written corpus of `cell` whose senses are known, and a method that sees them without a model."""

import itertools
import json

import numpy as np
from helpers import write

from senseweave import StopCriterion, View
from senseweave.toolkit import Vocabulary, unit_rows

PEOPLE = ["farmer", "child", "teacher", "sailor", "doctor", "painter", "singer", "driver", "baker", "judge", "nurse"]
DAYS = ["today", "yesterday", "again", "often", "early", "late", "twice", "slowly", "quickly"]
FRAMES = {
    "tissue": "The {0} and the {1} {2} stained a cell from the tissue.",
    "blood": "The {0} and the {1} {2} counted every cell from the blood.",
    "prison": "The {0} and the {1} {2} locked a cell, and the prison slept.",
    "battery": "The {0} and the {1} {2} charged that cell, so the battery worked.",
    "phone": "The {0} and the {1} {2} lost a cell phone.",
    "living": "The {0} and the {1} {2} saw a healthy cell, all tissue.",
    "name": "The {0} and the {1} {2} wrote to Blue Cell Records.",
    "odd": "The {0} and the {1} {2} drew one cell, a comic one.",
}
# Tissue and blood are the two subsenses of one sense.
DIRECTIONS = {
    "tissue": {0: 1, 1: 0.6},
    "blood": {0: 1, 2: 0.6},
    "prison": {3: 1},
    "battery": {4: 1},
    "phone": {5: 1},
    "records": {6: 1},
    "comic": {8: 1},
}


class Topics(View):
    def vectors(self, usages, background):
        vectors = np.zeros((len(usages), 10))
        for row, usage in enumerate(usages):
            for token in usage.sentence:
                for column, weight in DIRECTIONS.get(token.surface.lower(), {}).items():
                    vectors[row, column] = weight
        return vectors

    def near_synonyms(self, usages, background):
        return ["dungeon", "cage"] if "prison" in usages[0].passage(8)[2] else []


class TwoLevels(StopCriterion):
    def cut(self, tree, evidence):
        return sum(merge.score > 0.5 for merge in tree.merges)

    def finer_cut(self, tree, evidence):
        return sum(merge.score > 0.9 for merge in tree.merges)


PIPELINE = {
    "views": {"topics": Topics()},
    "normalizer": "none",
    "combiner": "weighted-sum",
    "clusterer": {"use": "agglomerative", "linkage": "average"},
    "stop": TwoLevels(),
}


def lines(frame, count):
    fillings = [(*pair, day) for day in DAYS for pair in itertools.permutations(PEOPLE, 2)]
    return [FRAMES[frame].format(*filling) for filling in (fillings * 7)[::7][:count]]


def corpus(step=1, **counts):
    """A document for each line. Its genre is `lab` for tissue and blood, and otherwise `news`."""
    texts = [(frame, text) for frame, count in counts.items() for text in lines(frame, count)]
    documents = [
        {"id": f"{frame}-{number}", "genre": "lab" if frame in ("tissue", "blood") else "news", "text": text}
        for number, (frame, text) in enumerate(texts)
    ]
    return write("corpus.jsonl", "".join(json.dumps(document) + "\n" for document in documents[::step]))


def by_frame(result, column):
    """The values that the lines of each frame have in a column of the assignments."""
    found = {}
    for row in result.assignments():
        found.setdefault(row["document"].partition("-")[0], set()).add(row[column])
    return found


class Slow(Topics):
    def rough_vectors(self, usages, background):
        bags = [usage.bag(8) for usage in usages]
        return unit_rows(Vocabulary(sorted(set().union(*bags))).rows(bags).toarray())
