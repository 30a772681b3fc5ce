"""Inducing senses together with the nearest glosses of a dictionary."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from senseweave.base.arrays import Ints
from senseweave.base.errors import InputError, first_few
from senseweave.base.feedback import log
from senseweave.base.parallel import Workers
from senseweave.clustering.pipeline import Method
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.data.dataset import Dataset
from senseweave.data.lexicon import Lexicon
from senseweave.models.background import Background
from senseweave.senses.describe import Description, describe
from senseweave.senses.driver import Clustered, Examine, Study, cluster_words
from senseweave.senses.entry import word_senses
from senseweave.senses.saved import DictionaryEntry, Sense, WordSenses
from senseweave.senses.selection import Selected
from senseweave.studies.novelty.judging import prepare_linker
from senseweave.studies.novelty.known import Inventory, from_dictionary
from senseweave.studies.novelty.linker import KnownSense, Linker
from senseweave.studies.novelty.linking import run_linker
from senseweave.text.usage import Usage


@dataclass(frozen=True)
class _Glossing(Study[tuple[Description, Ints | str | None]]):
    """Finds each group's nearest known sense, or says why the linker could not."""

    linker: Linker
    inventories: Mapping[str, Inventory]

    takes_groups = True

    def prepare(self, usages: Sequence[Usage], background: Background) -> None:
        prepare_linker(self.linker, self.inventories, usages, background)

    def examiner(self, selected: Selected) -> Examine[tuple[Description, Ints | str | None]]:
        return partial(_gloss_word, self.linker, self.inventories[selected.word.name].senses)


def _gloss_word(
    linker: Linker, senses: Sequence[KnownSense], runner: WordRunner, clustering: Clustering
) -> tuple[Description, Ints | str | None]:
    description = describe(runner, clustering)
    if not senses:
        return description, None
    try:
        return description, run_linker(linker, clustering.labels, runner.evidence(clustering.pipeline), senses).nearest
    except InputError as error:  # a dictionary in another language may still serve the views
        return description, str(error)


def glossed_senses(
    dataset: Dataset, method: Method, lexicon: Lexicon, linker: Linker, workers: Workers
) -> tuple[list[Clustered[Any]], list[WordSenses]]:
    inventories = _inventories(lexicon, dataset)
    induced: list[Clustered[Any]] = [
        each for (each,) in cluster_words(dataset, [method], workers, _Glossing(linker, inventories))
    ]
    words, problems = [], []
    for each in induced:
        description, positions = each.finding
        word, entries = word_senses(each, description, method), inventories[each.selected.word.name].entries
        nearest: list[DictionaryEntry | None] = [None] * len(word.senses)
        if isinstance(positions, str):
            problems.append(positions)
        elif positions is not None:
            nearest = [entries[position] for position in positions]
        senses = [_glossed(sense, entry, lexicon) for sense, entry in zip(word.senses, nearest, strict=True)]
        words.append(word.model_copy(update={"senses": senses}))
    if problems:
        log.warning("Some senses get no gloss: %s", problems[0])
    return induced, words


def _inventories(lexicon: Lexicon, dataset: Dataset) -> dict[str, Inventory]:
    """Each word's senses in its main part of speech, if the dictionary has any of those."""
    listed = [word for word in dataset.words if lexicon.look_up(word.lookup)]
    found = {}
    for word, whole in zip(listed, from_dictionary(lexicon, replace(dataset, words=listed)), strict=True):
        fitting = [n for n, each in enumerate(lexicon.look_up(word.lookup)) if each.pos in ("", word.pos)]
        own = Inventory([whole.senses[n] for n in fitting], [whole.entries[n] for n in fitting])
        found[word.name] = own if fitting else whole
    if lacking := [word.name for word in dataset.words if word.name not in found]:
        log.warning("The dictionary does not have %s.", first_few(lacking))
    return found | dict.fromkeys(lacking, Inventory())


def _glossed(sense: Sense, nearest: DictionaryEntry | None, lexicon: Lexicon) -> Sense:
    """A phrase or a name is looked up under its own form."""
    if sense.kind == "sense":
        return sense.model_copy(update={"gloss": nearest})
    if sense.kind in ("phrase", "name") and (definitions := lexicon.look_up(sense.name)):
        return sense.model_copy(update={"gloss": DictionaryEntry(id=definitions[0].id, gloss=definitions[0].gloss)})
    return sense
