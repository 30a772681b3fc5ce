"""Shared by the tests. All sample text in the tests is model-written."""

import csv
from pathlib import Path

import numpy as np

import senseweave
from senseweave import Answers, Evidence, NamedMatrix, Runtime
from senseweave.clustering.combiner import Combiner
from senseweave.clustering.normalizer import Normalizer
from senseweave.clustering.vectors import as_matrix, build_vectors
from senseweave.data.collection import Collection
from senseweave.spec.components import component
from senseweave.spec.spec import Spec
from senseweave.toolkit import Labelling, Space

ROOT = Path(__file__).parents[1]
SAMPLE = Path(senseweave.__file__).parent / "sample"
ENGLISH, JAPANESE = SAMPLE / "english.tsv", SAMPLE / "japanese.tsv"


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def write_rows(name, rows):
    with open(name, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t" if str(name).endswith(".tsv") else ",")
        writer.writeheader()
        writer.writerows(rows)
    return Path(name)


def read_rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t" if str(path).endswith(".tsv") else ","))


def load(path, **data):
    return Collection(Spec({}).data({"path": path, **data}), Runtime(jobs=1)).dataset()


def listed(dataset):
    """(record, usage) in the order of the input."""
    return [(dataset.words[w].records[u], dataset.words[w].usages[u]) for w, u in dataset.in_input_order()]


def targets(dataset):
    return [usage.text[usage.start : usage.end] for _, usage in listed(dataset)]


def load_texts(word, texts, background=None, language="en", **columns):
    rows = [{"word": word, "text": text, **{k: v[n] for k, v in columns.items()}} for n, text in enumerate(texts)]
    documents = background and write_rows("background.csv", [{"id": n, "text": t} for n, t in enumerate(background)])
    return load(write_rows("usages.csv", rows), background=documents, language=language)


def features(view, dataset):
    """Each usage's non-zero features, in the order of the input."""
    matrix, names = build_vectors(view, [usage for _, usage in listed(dataset)], dataset.background)
    return [{name: x for name, x in zip(names, row, strict=True) if x} for row in senseweave.dense(matrix).tolist()]


def evidence(*matrices, normalizer="none", combiner="weighted-sum"):
    spaces = {str(n): Space(NamedMatrix(as_matrix(matrix), None)) for n, matrix in enumerate(matrices)}
    return Evidence(spaces["0"].size, lambda: spaces, component(Normalizer, normalizer), component(Combiner, combiner))


def blobs(sizes, noise=0.1, dimensions=12, seed=0):
    """Vectors around one axis for each group, and each vector's group."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return np.eye(dimensions)[groups] + np.random.default_rng(seed).normal(0, noise, (len(groups), dimensions)), groups


def answers(gold, system):
    return Answers(*(Labelling.of([{str(label): 1.0} for label in labels]) for labels in (gold, system)))


def groups(labels, names=None):
    """A partition, whatever its clusters are numbered."""
    names = range(len(labels)) if names is None else names
    return {frozenset(n for n, label in zip(names, labels, strict=True) if label == each) for each in set(labels)}
