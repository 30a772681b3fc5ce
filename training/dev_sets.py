"""The dev sets on which the neural preset is fitted, and the trials that are made from them."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from senseweave import Background, Runtime, Usage
from senseweave.base.fingerprint import digest
from senseweave.data.collection import Collection
from senseweave.spec.spec import Spec


class DevSet(NamedTuple):
    group: str
    """Whose settings it is used for: English, Japanese, or all other languages."""
    language: str
    path: str
    max_usages: int | None = None
    max_words: int | None = None
    words_file: str | None = None


SETS = {
    "senseval2": DevSet("en", "en", "en/senseval2/eng-lex-sample.training.xml.gz", 70),
    "semcor-wsi": DevSet("en", "en", "en/semcor-wsi/semcorwsi_dataset_all_dev.csv", max_words=400),
    "line-hard-serve-interest": DevSet("en", "en", "en/line-hard-serve-interest", 400),
    "dwug": DevSet("en", "en", "en/dwug/data", 60),
    "tatoeba": DevSet("ja", "ja", "ja/tatoeba-senses.tsv"),
    "jsemcor": DevSet("ja", "ja", "ja/jsemcor.xml.gz", 40, 60, "ja/jsemcor-targets.txt"),
    "wiki-wiki": DevSet("other", "ru", "multi/russe2018/wiki-wiki/train.csv"),
    "active-dict": DevSet("other", "ru", "multi/russe2018/active-dict/train.csv"),
}
FEWEST_OF_ONE_SENSE = 10
RARE_USAGES, MOST_COMMON_USAGES, FEWEST_COMMON_USAGES = 4, 300, 20


class GoldWord(NamedTuple):
    name: str
    usages: list[Usage]
    senses: list[str]


class Trial(NamedTuple):
    """Some usages of a word, to be clustered on their own."""

    kind: str
    word: GoldWord
    rows: list[int]

    @property
    def gold(self) -> np.ndarray:
        return np.unique([self.word.senses[row] for row in self.rows], return_inverse=True)[1]


def load(name: str) -> tuple[list[GoldWord], Background]:
    chosen, folder = SETS[name], Path(os.environ["SENSEWEAVE_DATA"])
    data = {"path": folder / chosen.path, "language": chosen.language, "max_usages": chosen.max_usages}
    data["words_file"] = chosen.words_file and folder / chosen.words_file
    dataset = Collection(Spec({}).data(data), Runtime(jobs=1)).dataset(gold_only=True)
    words = []
    for word in sorted(dataset.words, key=lambda word: digest(word.name))[: chosen.max_words]:
        tagged = [row for row, record in enumerate(word.records) if record.sense]
        if len(tagged) > 1:
            usages, senses = [word.usages[row] for row in tagged], [word.records[row].sense for row in tagged]
            words.append(GoldWord(word.lookup, usages, senses))
    return words, dataset.background


def trials(word: GoldWord) -> Iterator[Trial]:
    """The word as it is; each of its senses alone; and its commonest sense with four usages of each other.

    A sense alone has fewer usages than its word. So that size does not give it away, the word is also thinned to match.
    """
    yield Trial("natural", word, list(range(len(word.senses))))
    rows = {sense: [row for row, each in enumerate(word.senses) if each == sense] for sense in sorted(set(word.senses))}
    for own in rows.values():
        if len(own) >= FEWEST_OF_ONE_SENSE:
            own = own[:MOST_COMMON_USAGES]
            yield Trial("one", word, own)
            if len(rows) > 1:
                thinned = np.random.default_rng(own[0]).choice(len(word.senses), len(own), replace=False)
                yield Trial("thinned", word, sorted(thinned.tolist()))
    commonest, *others = _distinct_senses(word)
    rare = [rows[sense][:RARE_USAGES] for sense in others if len(rows[sense]) >= RARE_USAGES]
    if rare and len(rows[commonest]) >= FEWEST_COMMON_USAGES:
        yield Trial("rare", word, sorted(rows[commonest][:MOST_COMMON_USAGES] + sum(rare, [])))


def _distinct_senses(word: GoldWord) -> list[str]:
    """The commonest first. WordNet's are too fine, so of those only nouns count, one from each lexicographer file."""
    by_frequency = [sense for sense, _ in Counter(sorted(word.senses)).most_common()]
    if not any("%" in sense for sense in by_frequency):
        return by_frequency
    by_file: dict[str, str] = {}
    for sense in by_frequency:
        lemma, _, code = sense.partition("%")
        if code.startswith("1:") and word.name.startswith(f"{lemma}."):
            by_file.setdefault(code[:4], sense)
    return list(by_file.values()) or by_frequency[:1]
