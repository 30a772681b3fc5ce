"""Tagged words, cut down to their clearly distinct senses by a rule that reads only the dictionary.

From the commonest sense down, one is kept if it has four usages, and its gloss is unlike those of all that were kept.
An untrained sentence encoder compares the glosses.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from timing import data

from senseweave import Definition, Runtime
from senseweave.data.collection import Collection
from senseweave.data.dataset import Word
from senseweave.spec.spec import Spec
from senseweave.toolkit import Encoder, unit_rows

LARGEST_COSINE = 0.25
FEWEST_USAGES = 4
GLOSS_READER = "sentence-transformers/all-mpnet-base-v2"
WORDNET = Path("/usr/share/wordnet")
SETS = {
    "senseval2": ("en/senseval2/eng-lex-sample.training.xml.gz", "en"),
    "tatoeba": ("ja/tatoeba-senses.tsv", "ja"),
    # Its words are homonyms, so all their senses count. It has no dictionary.
    "wiki-wiki": ("multi/russe2018/wiki-wiki/train.csv", "ru"),
}


class DistinctWord(NamedTuple):
    name: str
    rows: dict[str, list[dict[str, object]]]
    """Each sense's rows of a usage table. The commonest sense comes first."""
    definitions: dict[str, Definition]
    """In the dictionary's order."""


def distinct_words(name: str) -> Iterator[DistinctWord]:
    path, language = SETS[name]
    dictionary = {"en": WORDNET, "ja": data("ja/jmdict-subset.xml.gz")}.get(language)
    settings = Spec({}).data({"path": data(path), "language": language, "dictionary": dictionary})
    collection = Collection(settings, Runtime())
    for word in collection.dataset(gold_only=True).words:
        counts = Counter(sorted(record.sense for record in word.records if record.sense))
        tags, listed = [tag for tag, count in counts.most_common() if count >= FEWEST_USAGES], {}
        if collection.lexicon:
            definitions = collection.lexicon.look_up(word.lookup)
            listed = {tag: each for each in definitions for tag in (each.id, *each.keys) if tag in tags}
            tags = _unlike([tag for tag in tags if tag in listed], listed)
        if len(tags) > 1:
            rows = {tag: _rows(word, tag) for tag in tags}
            yield DistinctWord(word.lookup, rows, {tag: each for tag, each in listed.items() if tag in tags})


def _unlike(tags: Sequence[str], listed: dict[str, Definition]) -> list[str]:
    if not tags:
        return []
    vectors = unit_rows(Encoder(GLOSS_READER).sentence_vectors([listed[tag].description for tag in tags]))
    kept: list[int] = []
    for number, vector in enumerate(vectors):
        if all(vector @ vectors[other] < LARGEST_COSINE for other in kept):
            kept.append(number)
    return [tags[number] for number in kept]


def _rows(word: Word, tag: str) -> list[dict[str, object]]:
    return [
        {"word": word.lookup, "text": usage.text, "start": usage.start, "end": usage.end, "sense": tag}
        for usage, record in zip(word.usages, word.records, strict=True)
        if record.sense == tag and usage.span
    ]
