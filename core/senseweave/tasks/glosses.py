"""Giving induced senses the nearest glosses of a dictionary."""

from collections.abc import Sequence
from dataclasses import replace

from senseweave.base.errors import first_few
from senseweave.base.feedback import log
from senseweave.data.dataset import Dataset
from senseweave.data.lexicon import Lexicon
from senseweave.senses.saved import DictionaryEntry, Sense, WordSenses
from senseweave.studies.novelty.known import Inventory, from_dictionary
from senseweave.studies.novelty.linking import Linking


class Glossing(Linking):
    takes_groups = True


def inventories(lexicon: Lexicon, dataset: Dataset) -> dict[str, Inventory]:
    listed = [word for word in dataset.words if lexicon.look_up(word.lookup)]
    found = dict(
        zip((word.name for word in listed), from_dictionary(lexicon, replace(dataset, words=listed)), strict=True)
    )
    if lacking := [word.name for word in dataset.words if word.name not in found]:
        log.warning("The dictionary does not have %s.", first_few(lacking))
    return found | dict.fromkeys(lacking, Inventory())


def glossed(word: WordSenses, nearest: Sequence[int], inventory: Inventory, lexicon: Lexicon) -> WordSenses:
    """`nearest` has a position in the inventory for each group. A phrase or a name is looked up under its own form."""

    def gloss(sense: Sense, position: int) -> DictionaryEntry | None:
        if sense.kind == "sense" and inventory.entries:
            return inventory.entries[position]
        definitions = lexicon.look_up(sense.name) if sense.kind in ("phrase", "name") else []
        return DictionaryEntry(id=definitions[0].id, gloss=definitions[0].gloss) if definitions else None

    pairs = zip(word.senses, nearest, strict=True)
    senses = [sense.model_copy(update={"gloss": gloss(sense, position)}) for sense, position in pairs]
    return word.model_copy(update={"senses": senses})
