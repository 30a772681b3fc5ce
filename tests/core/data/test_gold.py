"""No method can reach a gold sense, whichever attribute it follows."""

import zipfile
from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np
import pytest
from helpers import write

from senseweave import NounClusters, Runtime, VerbMethod, View, run, verbs

SECRET = "secret-sense"
found = []


def tagged_corpus():
    sentences = [
        f'<sentence><mor pos="名詞">{noun}</mor><mor pos="助詞-格助詞">を</mor>'
        f'<mor pos="動詞" bfm="積む" sense="{SECRET}-{number % 2}">積む</mor></sentence>'
        for number, noun in enumerate(["荷物", "経験", "石炭", "練習"])
    ]
    return write("corpus.xml", f"<corpus><article>{''.join(sentences)}</article></corpus>")


def strings(value, seen):
    """All the text that attributes, properties and the corpus's own iterators lead to."""
    if isinstance(value, str):
        yield value
        return
    if id(value) in seen:
        return
    seen[id(value)] = value
    if isinstance(value, Mapping):
        children = [*value.keys(), *value.values()]
    elif isinstance(value, list | tuple | set | Iterator):
        children = list(value)
    elif hasattr(value, "__self__"):
        children = [value.__self__]
    elif type(value).__module__.startswith("senseweave."):
        children = list(attributes(value))
    else:
        children = []
    for child in children:
        yield from strings(child, seen)


def attributes(value):
    for name in dir(value):
        if not name.startswith(("_", "model_")):
            declared = getattr(type(value), name, None)
            if not callable(declared) or isinstance(declared, cached_property):
                yield getattr(value, name)


def spy(handed, background):
    seen = {}
    found.extend(strings([handed, background, background.recipe.documents()], seen))
    for shard in background.corpus.shards():
        found.extend(strings(shard, seen))
    with zipfile.ZipFile(background.cache.path("corpora", background.corpus.key)) as index:
        found.extend(index.read(name).decode(errors="ignore") for name in index.namelist())


class SpyingView(View):
    def vectors(self, usages, background):
        spy(usages, background)
        return np.eye(len(usages))


class SpyingMethod(VerbMethod):
    def cluster(self, verb):
        spy(verb, verb.background)
        return NounClusters(["荷物"], [True], np.zeros(1, dtype=int))


@pytest.fixture(autouse=True)
def nothing_found_yet():
    found.clear()


def test_a_view_cannot_reach_a_tagged_corpus_s_senses():
    spec = {"data": tagged_corpus(), "pipeline": {"views": {"spy": SpyingView()}}}
    experiment = run(spec, runtime=Runtime(jobs=1))
    assert {record.sense for record in experiment.dataset.words[0].records} == {f"{SECRET}-0", f"{SECRET}-1"}
    assert "石炭" in found and not any(SECRET in text for text in found)


def test_a_verb_method_cannot_either():
    verbs(tagged_corpus(), "積む", method=SpyingMethod(), runtime=Runtime(jobs=1))
    assert "石炭" in found and not any(SECRET in text for text in found)


def test_gold_is_read_again_if_only_the_index_is_cached(tmp_path):
    spec = {"data": tagged_corpus(), "pipeline": {"views": ["adjacent"]}}
    first = run(spec)
    for file in (tmp_path / "cache" / "gold").iterdir():
        file.unlink()
    assert run(spec).scores["one-cluster"] == pytest.approx(first.scores["one-cluster"], nan_ok=True)
    assert first.scores["one-cluster"]["purity"] == 0.5
