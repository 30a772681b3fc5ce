"""A corpus with planted senses of `bank`, for the tests of decisions."""

import csv
import io
import itertools
import json
import random

from helpers import write

from senseweave import Runtime, Workbench, export, induce

ONE_JOB = Runtime(jobs=1)
FRAMES = {
    "river": "The {} {} {} swam towards that bank, near muddy river reeds.",
    "money": "A {} {} {} borrowed from his bank, with money at interest.",
    "blood": "Every {} {} {} donated to this bank, of blood for surgery.",
}
FILLERS = "cat dog horse farmer child teacher sailor doctor painter singer driver baker hunter judge nurse pilot"
TRIPLES = random.Random(0).sample(list(itertools.permutations(FILLERS.split(), 3)), 400)


def clusters(count):
    return {
        "views": [{"use": "characters", "reach": 16}],
        "clusterer": {"use": "agglomerative", "linkage": "average"},
        "stop": {"use": "cluster-count", "clusters": count},
    }


def corpus(name="corpus/a.jsonl", first=0, **sizes):
    """Each sentence is a document, whose genre is its sense. Periods go round, except that blood is late."""
    documents = [
        {
            "text": FRAMES[sense].format(*TRIPLES[n]),
            "genre": sense,
            "period": "3" if sense == "blood" else str(1 + n % 3),
        }
        for sense, size in (sizes or {"river": 24, "money": 18, "blood": 12}).items()
        for n in range(first, first + size)
    ]
    write(name, "".join(json.dumps(document) + "\n" for document in documents))
    return "corpus"


def bench_of(count=3, folder="out", **data):
    bench = Workbench(folder, corpus(), preset=clusters(count), runtime=ONE_JOB, **data)
    bench.add("bank")
    return bench


def ids(bench, cue, **fields):
    lines = bench.lines("bank")
    return [line.id for line in lines if cue in line.text and all(getattr(line, k) == v for k, v in fields.items())]


def sense_with(bench, cue):
    """The sense that holds most of the lines with this word."""
    keys = [line.sense for line in bench.lines("bank") if cue in line.text and line.sense]
    return next(sense for sense in bench["bank"].senses if sense.key == max(keys, key=keys.count))


def sizes(word):
    return [sense.size for sense in word.senses]


def read_rows(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.endswith(".tsv") else ","))


def exported(folder="out", format="csv"):
    return list(csv.DictReader(io.StringIO(export(folder, format))))


def rerun(count, **data):
    return induce(
        "corpus", "out", preset=clusters(count), overwrite=True, runtime=ONE_JOB, **{"words": ["bank"]} | data
    )
