"""Gold senses: in a corpus's own tags, from a separate key, and at a coarser grain."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from senseweave.base.errors import InputError
from senseweave.data.dataset import Word
from senseweave.data.reader import Reader
from senseweave.data.recognition import usable
from senseweave.scoring.key import Key
from senseweave.text.records import Document, Record
from senseweave.text.search import Hit


class Annotations(NamedTuple):
    """A corpus's sense tags, and its attributes, which may hold gold too.

    They are kept out of its index, which methods can read.
    """

    senses: Mapping[int, Mapping[int, str]]
    """By the number of the document, and then of the token in it."""
    attributes: Mapping[int, Mapping[str, str]]

    def sense(self, hit: Hit) -> str:
        tagged = self.senses.get(hit.document, {})
        return next((tagged[token] for token in hit.tokens if token in tagged), "")


def split_off_senses(document: Document) -> tuple[Document, dict[int, str]]:
    """The document without its sense tags, and those by the number of their token."""
    tokens = itertools.chain.from_iterable(document.sentences)
    senses = {number: token.sense for number, token in enumerate(tokens) if token.sense}
    if not senses:
        return document, {}
    untagged = [[token._replace(sense="") for token in sentence] for sentence in document.sentences]
    return replace(document, sentences=untagged), senses


def with_gold(words: Sequence[Word], key: Key) -> list[Word]:
    labelled = [
        replace(word, records=[replace(r, senses=key.answer(r.word, r.id)) for r in word.records]) for word in words
    ]
    if not any(record.senses for word in labelled for record in word.records):
        raise InputError(f"{key.path}: this key has none of the usages' ids, such as '{words[0].records[0].id}'.")
    return labelled


def at_grain(words: Sequence[Word], grain: str) -> list[Word]:
    """`minor` is the whole id. For any other grain, some reader must know how the ids are built."""
    if grain == "minor":
        return list(words)
    readers = usable(Reader)
    return [replace(word, records=[_coarsened(record, grain, readers) for record in word.records]) for word in words]


def _coarsened(record: Record, grain: str, readers: Sequence[Reader]) -> Record:
    senses: dict[str, float] = {}
    for sense, weight in record.senses.items():
        coarse = next(filter(None, (reader.coarser_sense(sense, grain) for reader in readers)), None)
        if coarse is None:
            raise InputError(
                f"{record.place}: grain '{grain}' needs hierarchical sense ids, not '{sense}'. Remove 'grain'."
            )
        senses[coarse] = max(weight, senses.get(coarse, 0))
    return replace(record, senses=senses)
