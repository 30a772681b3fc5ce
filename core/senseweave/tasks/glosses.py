"""Inducing senses together with the nearest glosses of a dictionary."""

from dataclasses import replace
from functools import partial
from typing import Any

from senseweave.base.errors import InputError, first_few
from senseweave.base.feedback import log
from senseweave.base.parallel import Workers
from senseweave.clustering.pipeline import Method
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.data.dataset import Dataset
from senseweave.data.lexicon import Lexicon
from senseweave.senses.describe import describe
from senseweave.senses.driver import Clustered, Examine, cluster_words
from senseweave.senses.entry import word_senses
from senseweave.senses.saved import DictionaryEntry, Sense, WordSenses
from senseweave.senses.selection import Selected
from senseweave.studies.novelty.known import Inventory, from_dictionary
from senseweave.studies.novelty.linker import Linker
from senseweave.studies.novelty.linking import Linking


class _Glossing(Linking):
    takes_groups = True

    def examiner(self, selected: Selected) -> Examine[Any]:
        return partial(_link_if_possible, super().examiner(selected))


def _link_if_possible(link: Examine[Any], runner: WordRunner, clustering: Clustering) -> Any:
    """A dictionary that the linker cannot use, such as one in another language, may still serve the views."""
    try:
        return link(runner, clustering)
    except InputError as error:
        return describe(runner, clustering), str(error)


def glossed_senses(
    dataset: Dataset, method: Method, lexicon: Lexicon, linker: Linker, workers: Workers
) -> tuple[list[Clustered[Any]], list[WordSenses]]:
    inventories = _inventories(lexicon, dataset)
    induced: list[Clustered[Any]] = [
        each for (each,) in cluster_words(dataset, [method], workers, _Glossing(linker, inventories))
    ]
    words, problems = [], []
    for each in induced:
        description, links = each.finding
        word, entries = word_senses(each, description, method), inventories[each.selected.word.name].entries
        nearest: list[DictionaryEntry | None] = [None] * len(word.senses)
        if isinstance(links, str):
            problems.append(links)
        elif entries:
            nearest = [entries[position] for position in links.nearest]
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
