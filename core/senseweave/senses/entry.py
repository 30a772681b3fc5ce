"""A word's clusters and their description, in the form that is saved."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from senseweave.clustering.pipeline import Method, Pipeline
from senseweave.senses.describe import Description
from senseweave.senses.driver import Clustered
from senseweave.senses.groups import Grouping
from senseweave.senses.saved import SavedUsage, WordSenses
from senseweave.senses.sketch import sketch
from senseweave.senses.spread import document_attributes, spreads

SAVED_CONTEXT = 50  # tokens on each side, which is as far as any built-in view looks


def word_senses(induced: Clustered[Any], description: Description, method: Method) -> WordSenses:
    selected, word = induced.selected, induced.selected.word
    distinct = sorted(selected.clustered + selected.rest)
    labels = induced.labels[distinct].tolist()
    attributes = document_attributes([word.records[position] for position in distinct])
    usages = _saved_usages(induced, description, attributes, {position: n for n, position in enumerate(distinct)})
    sizes = Counter(labels)
    finer_sizes = Counter(zip(labels, induced.subsenses[distinct].tolist(), strict=True))
    frequencies = _scaled_frequencies(induced, description)
    senses = []
    for label, spread in enumerate(spreads(attributes, labels, len(description.senses))):
        sense = description.senses[label]
        changes = {
            "size": sizes[label],
            "share": round(sizes[label] / len(labels), 6),
            "typical": [usages[row].id for row in description.typical[label]],
            "borderline": [usages[row].id for row in description.borderline[label]],
            "subsenses": [
                each.model_copy(update={"size": finer_sizes[label, each.number]}) for each in sense.subsenses
            ],
            "sketch": sketch([usage for usage in usages if usage.sense == sense.number], frequencies),
            "spread": spread,
        }
        senses.append(sense.model_copy(update=changes))
    return WordSenses(
        word=word.name,
        lookup=word.lookup,
        pos=word.pos,
        occurrences=len(word.usages),
        senses=senses,
        usages=usages,
        branches=description.branches,
        method=None if isinstance(method, Pipeline) else induced.clustering.pipeline.as_spec(),
        clustered=len(selected.clustered),
        is_capped=selected.is_capped,
        frequencies=frequencies,
        repeats={
            word.records[position].id: word.records[original].id
            for position, original in enumerate(selected.original)
            if position != original
        },
    )


def _scaled_frequencies(induced: Clustered[Any], description: Description) -> dict[str, float]:
    """Collocations are counted in the saved usages. Where those are a sample, the corpus is scaled down to match."""
    scale = 1.0
    if induced.selected.rest or induced.selected.is_capped:
        scale = len(induced.shown) / max(description.own_frequency, len(induced.labels))
    return {word: round(count * scale, 2) for word, count in sorted(description.frequencies.items())}


def _saved_usages(
    induced: Clustered[Any], description: Description, attributes: Mapping[str, list[str]], places: Mapping[int, int]
) -> list[SavedUsage]:
    """`places` leads from a usage's position to its place in the lists of `attributes`."""
    word, groups = induced.selected.word, Grouping.of(induced.clustering).groups
    copies, saved = Counter(induced.selected.original), []
    for row, position in enumerate(induced.shown):
        record, usage, label = word.records[position], word.usages[position], int(description.labels[row])
        group = groups[label]
        mark = induced.marks.get(position, group)
        first, last = usage.sentence_span
        low, high = usage.reach(SAVED_CONTEXT)
        values = {name: column[places[position]] for name, column in attributes.items()}
        saved.append(
            SavedUsage(
                id=record.id,
                sense=label + 1,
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
                copies=copies[position],
                typicality=round(float(description.typicality[row]), 4),
                x=description.positions[row, 0],
                y=description.positions[row, 1],
                leaf=int(description.leaves[row]),
                subsense=int(induced.subsenses[position]),
                kind=mark.kind,
                phrase=mark.form,
                mark=None if group.kind in ("sense", "unclear") else group.key,
                collocations=description.collocations[row],
                attributes={name: value for name, value in values.items() if value},
                merit=description.merits[row],
                rival=int(description.rivals[row]),
                nearby=description.nearby[row],
            )
        )
    return saved
