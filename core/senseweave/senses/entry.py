"""A word's clusters and their description, in the form that is saved."""

from collections import Counter
from typing import Any

import numpy as np

from senseweave.clustering.pipeline import Method, Pipeline
from senseweave.data.dataset import Word
from senseweave.senses.describe import Description
from senseweave.senses.driver import Clustered
from senseweave.senses.saved import SavedUsage, WordSenses

SAVED_CONTEXT = 50  # tokens on each side, which is as far as any built-in view looks


def word_senses(induced: Clustered[Any], description: Description, method: Method) -> WordSenses:
    selected, word = induced.selected, induced.selected.word
    ids = [word.records[position].id for position in selected.clustered]
    sizes, copies = np.bincount(induced.labels[selected.clustered + selected.rest]), Counter(selected.original)
    senses = [
        sense.model_copy(
            update={
                "size": int(size),
                "share": round(float(size / sizes.sum()), 6),
                "typical": [ids[usage] for usage in typical],
                "borderline": [ids[usage] for usage in borderline],
            }
        )
        for sense, size, typical, borderline in zip(
            description.senses, sizes, description.typical, description.borderline, strict=True
        )
    ]
    return WordSenses(
        word=word.name,
        lookup=word.lookup,
        pos=word.pos,
        occurrences=len(word.usages),
        senses=senses,
        usages=[
            _saved_usage(word, position, row, description, copies[position])
            for row, position in enumerate(selected.clustered)
        ],
        branches=description.branches,
        method=None if isinstance(method, Pipeline) else induced.clustering.pipeline.as_spec(),
    )


def _saved_usage(word: Word, position: int, row: int, description: Description, copies: int) -> SavedUsage:
    record, usage = word.records[position], word.usages[position]
    first, last = usage.sentence_span
    low, high = usage.reach(SAVED_CONTEXT)
    return SavedUsage(
        id=record.id,
        sense=int(description.labels[row]) + 1,
        text=usage.text[first:last],
        start=usage.start - first,
        end=usage.end - first,
        before=usage.text[low:first],
        after=usage.text[last:high],
        translation=usage.translation,
        source=record.place,
        title=record.extra.get("title") or ("" if record.document in record.place else record.document),
        date=record.extra.get("date", ""),
        period=record.period,
        gold=record.sense,
        copies=copies,
        typicality=round(float(description.typicality[row]), 4),
        x=description.positions[row, 0],
        y=description.positions[row, 1],
        leaf=int(description.leaves[row]),
    )
