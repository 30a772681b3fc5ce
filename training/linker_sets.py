"""Words whose usages are tagged with a dictionary's senses, on which the linker is fitted and checked."""

import csv
import json
import lzma
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from dev_sets import SETS

from senseweave import Background, Definition, KnownSense, Runtime, Usage
from senseweave.base.files.output import table_text
from senseweave.base.fingerprint import digest
from senseweave.data.collection import Collection
from senseweave.data.dataset import Word
from senseweave.data.lexicon import Lexicon
from senseweave.spec.spec import Spec
from senseweave.studies.novelty.known import from_dictionary, from_own_rows
from senseweave.text.records import Record
from senseweave.text.search import frequent_words
from senseweave_plugins.linkers.nearest_sense import NearestSense
from senseweave_plugins.linkers.signs import likeness, neighbour_weights
from senseweave_plugins.views.trained import SHIPPED

WORDNET = Path("/usr/share/wordnet")
JMDICT = "ja/jmdict-subset.xml.gz"
MOST_OF_A_SENSE, MOST_OF_A_WORD = 24, 70
FEWEST_USAGES, FEWEST_OUTSIDE_COMMONEST = 14, 4
SEEN_JAPANESE_WORDS, RUSSIAN_WORDS = 200, 400
RUNNING_WORDS, RUNNING_USAGES, LEAST_FREQUENCY = 160, 40, 400


class TaggedWord(NamedTuple):
    name: str
    usages: list[Usage]
    gold: list[int]
    """A position in `senses`. Senses that the dictionary lacks are numbered on from its end."""
    senses: Sequence[KnownSense]
    background: Background


def semcor(lemmas: Container[str]) -> list[TaggedWord]:
    rows = [row for row in _training_rows("semcor") if _lemma(row["word"]) in lemmas]
    return _from_rows(_thinned(rows, lambda row: row["word"]), "en", WORDNET)


def unseen_semcor() -> list[TaggedWord]:
    """The words that the adapters left out for SemCor-WSI's sake, but for those of the other dev sets."""
    others = _dev_lemmas("senseval2") | _dev_lemmas("line-hard-serve-interest") | _dev_lemmas("dwug")
    return semcor(_dev_lemmas("semcor-wsi") - others)


def tatoeba(is_seen: bool) -> list[TaggedWord]:
    """Words of the training table: those that the adapter left out, or some of those that it learned from."""
    held_out = json.loads((SHIPPED / "multilingual/adapter.json").read_bytes())["held_out"]
    unseen = {word for each in held_out for word in each["words"]} | _dev_lemmas("jsemcor")
    rows = [row for row in _training_rows("tatoeba") if (row["word"] in unseen) != is_seen]
    rows = _thinned(rows, lambda row: (row["word"], row["reading"]))
    kept = set(sorted({row["word"] for row in rows}, key=digest)[:SEEN_JAPANESE_WORDS])
    return _from_rows([row for row in rows if row["word"] in kept], "ja", _data(JMDICT))


def running_text() -> list[TaggedWord]:
    """Frequent words of Kyoto Wikipedia. Each tag is model-labelled, as the gloss that fits best.

    Tatoeba's sentences are short and plain. Without these, the judge takes any harder text for a new sense.
    """
    settings = Spec({}).data({"path": _data("ja/kyoto-wikipedia.jsonl.gz"), "dictionary": _data(JMDICT)})
    collection = Collection(settings, Runtime(jobs=1))
    frequent = set(frequent_words(collection.recipe, LEAST_FREQUENCY)) - _dev_lemmas("tatoeba")
    chosen = sorted(filter(collection.lexicon.look_up, frequent), key=digest)[:RUNNING_WORDS]
    dataset = collection.dataset(words=chosen, max_usages=RUNNING_USAGES)
    inventories, background = from_dictionary(collection.lexicon, dataset), dataset.background
    linker, words = NearestSense(), []
    usages = [usage for word in dataset.words for usage in word.usages]
    linker.prepare(usages, [sense for inventory in inventories for sense in inventory.senses], background)
    for word, inventory in zip(dataset.words, inventories, strict=True):
        like = likeness(linker.view("ja"), word.usages, inventory.senses, background)
        tags = (neighbour_weights(like) @ like.to_senses[0]).argmax(axis=1).tolist()
        words.append(TaggedWord(word.lookup, list(word.usages), tags, inventory.senses, background))
    return words


def axolotl(name: str, language: str) -> list[TaggedWord]:
    settings = Spec({}).data({"path": _data(f"multi/axolotl24/axolotl.{name}.{language}.tsv"), "language": language})
    dataset, inventories = from_own_rows(Collection(settings, Runtime(jobs=1)).dataset())
    words = []
    for word, inventory in zip(dataset.words, inventories, strict=True):
        ids = [entry.id for entry in inventory.entries]
        ids += sorted({record.sense for record in word.records} - set(ids))
        gold = [ids.index(record.sense) for record in word.records]
        if inventory.senses:
            words.append(TaggedWord(word.name, list(word.usages), gold, inventory.senses, dataset.background))
    return sorted(words, key=lambda word: digest(word.name))[:RUSSIAN_WORDS]


def _data(path: str) -> Path:
    return Path(os.environ["SENSEWEAVE_DATA"], path)


def _lemma(word: str) -> str:
    return word.rpartition(".")[0] or word


@cache
def _dev_lemmas(name: str) -> set[str]:
    chosen = SETS[name]
    if chosen.words_file:
        return {_lemma(word) for word in _data(chosen.words_file).read_text("utf-8").split()}
    settings = Spec({}).data({"path": _data(chosen.path), "language": chosen.language, "max_usages": 1})
    return {_lemma(word.lookup) for word in Collection(settings, Runtime(jobs=1)).dataset(gold_only=True).words}


def _training_rows(name: str) -> Iterator[dict[str, str]]:
    with lzma.open(_data(f"train/{name}.tsv.xz"), "rt", encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t")


def _thinned(rows: Sequence[dict[str, str]], word_of: Callable[[dict[str, str]], Any]) -> list[dict[str, str]]:
    """Of the words that have several well-attested senses, some usages of each sense."""
    by_word = defaultdict(list)
    for row in sorted(rows, key=lambda row: digest(row["id"])):
        by_word[word_of(row)].append(row)
    kept = []
    for own in by_word.values():
        counts: Counter[str] = Counter()
        chosen = []
        for row in own:
            counts[row["sense"]] += 1
            if counts[row["sense"]] <= MOST_OF_A_SENSE:
                chosen.append(row)
        if len(own) >= FEWEST_USAGES and len(own) - max(counts.values()) >= FEWEST_OUTSIDE_COMMONEST:
            kept += chosen[:MOST_OF_A_WORD]
    return kept


def _from_rows(rows: Sequence[Mapping[str, str]], language: str, dictionary: Path) -> list[TaggedWord]:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "usages.csv")).write_text(table_text(rows), "utf-8")
        return _against(path, language, dictionary)


def _against(path: Path, language: str, dictionary: Path, **more: Any) -> list[TaggedWord]:
    runtime = Runtime(jobs=1)
    dataset = Collection(Spec({}).data({"path": path, "language": language, **more}), runtime).dataset(gold_only=True)
    lexicon, words = Lexicon.open(dictionary, runtime.store), []
    # The dictionary is asked for every part of speech, as it is for a corpus.
    dataset = replace(dataset, words=[_without_pos(word) for word in dataset.words])
    for word, inventory in zip(dataset.words, from_dictionary(lexicon, dataset), strict=True):
        definitions = lexicon.look_up(word.lookup)
        gold = [_position(record, definitions) for record in word.records]
        rows = [row for row, position in enumerate(gold) if position is not None]
        if len({gold[row] for row in rows}) > 1:
            usages = [word.usages[row] for row in rows]
            words.append(
                TaggedWord(word.lookup, usages, [gold[row] for row in rows], inventory.senses, dataset.background)
            )
    return words


def _without_pos(word: Word) -> Word:
    return replace(word, records=[replace(record, lookup=_lemma(word.lookup)) for record in word.records])


def _position(record: Record, definitions: Sequence[Definition]) -> int | None:
    """A tag is a WordNet key, or a sense's number in the first entry that has the reading."""
    reading = record.extra.get("reading")
    entry = next((each.entry for each in definitions if not reading or reading in each.words), None)
    for position, each in enumerate(definitions):
        if record.sense in each.keys or (each.entry == entry and each.id.rpartition(":")[2] == record.sense):
            return position
    return None
