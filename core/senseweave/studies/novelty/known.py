"""The senses that words are known to have, from a dictionary or from the input's own glossed rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from senseweave.data.dataset import Dataset, Word
from senseweave.data.dictionary import Definition
from senseweave.data.from_table import table_usages, tidied
from senseweave.data.lexicon import Lexicon
from senseweave.senses.saved import DictionaryEntry
from senseweave.studies.novelty.linker import KnownSense
from senseweave.text.analyzer import analyzer_for
from senseweave.text.corpus import CorpusRecipe
from senseweave.text.language import recognize_language
from senseweave.text.records import Record
from senseweave.text.targets import split_pos
from senseweave.text.usage import Usage


@dataclass(frozen=True)
class Inventory:
    """One word's known senses: as a linker sees them, and as the report shows them."""

    senses: Sequence[KnownSense] = ()
    entries: Sequence[DictionaryEntry] = ()


def from_dictionary(lexicon: Lexicon, dataset: Dataset) -> list[Inventory]:
    definitions = [lexicon.look_up(word.lookup) for word in dataset.words]
    texts = []
    for word, own in zip(dataset.words, definitions, strict=True):
        for definition in own:
            texts += _example_records(word, definition)
    located = _usages(texts, dataset.background.recipe)

    def examples_of(word: Word, definition: Definition) -> list[Usage]:
        usages = [located[record.word, record.text, None] for record in _example_records(word, definition)]
        # A synset's examples may be of another of its words.
        return [usage for usage in usages if usage.span]

    examples = []
    for word, own in zip(dataset.words, definitions, strict=True):
        examples.append([examples_of(word, definition) for definition in own])
    return _inventories(dataset, definitions, examples, lexicon.language, lexicon.reader.lists_common_senses_first)


def _example_records(word: Word, definition: Definition) -> list[Record]:
    return [tidied(Record(word.lookup, text)) for text in definition.examples if text.strip()]


def from_own_rows(dataset: Dataset) -> tuple[Dataset, list[Inventory]]:
    """Rows that define a sense leave the data set, and become its dictionary."""
    words, definitions, examples = [], [], []
    for word in dataset.words:
        if rest := [position for position, record in enumerate(word.records) if record.definition is None]:
            senses = _defined(word)
            words.append(word.subset(rest))
            definitions.append([definition for definition, _ in senses])
            examples.append([usages for _, usages in senses])
    dataset = replace(dataset, words=words)
    language = recognize_language(each.gloss for own in definitions for each in own)
    return dataset, _inventories(dataset, definitions, examples, language, False)


def _defined(word: Word) -> list[tuple[Definition, list[Usage]]]:
    senses = []
    for sense in sorted({record.sense for record in word.records if record.definition is not None} - {""}):
        rows = [
            (r, u)
            for r, u in zip(word.records, word.usages, strict=True)
            if r.definition is not None and r.sense == sense
        ]
        usages = [usage for record, usage in rows if record.text != record.word]
        gloss = "; ".join(sorted({record.definition for record, _ in rows if record.definition}))
        senses.append((Definition([word.name], sense, gloss, [usage.text for usage in usages]), usages))
    return senses


def _inventories(
    dataset: Dataset,
    definitions: Sequence[Sequence[Definition]],
    examples: Sequence[Sequence[Sequence[Usage]]],
    language: str,
    is_ranked: bool,
) -> list[Inventory]:
    own_recipe = dataset.background.recipe
    is_foreign = language != dataset.language
    gloss_recipe = replace(own_recipe, analyzer=analyzer_for(language), language=language) if is_foreign else own_recipe
    pairs = [(word, each) for word, own in zip(dataset.words, definitions, strict=True) for each in own]
    phrases = _usages([record for _, each in pairs for record in _phrases(each.gloss)], gloss_recipe)
    readable = {word.name: not is_foreign or any(usage.translation for usage in word.usages) for word in dataset.words}
    contexts = _usages(
        [_in_context(word, each.gloss, is_foreign) for word, each in pairs if readable[word.name]], own_recipe
    )

    def known(word: Word, definition: Definition, usages: Sequence[Usage], rank: int, entry: str) -> KnownSense:
        record = _in_context(word, definition.gloss, is_foreign)
        context = (
            replace(contexts[record.word, record.text, 0], translation=record.translation)
            if readable[word.name] and definition.gloss
            else None
        )
        glosses = [phrases[each.word, each.text, 0] for each in _phrases(definition.gloss)]
        about = split_pos(word.lookup)[0], definition.description, definition.pos.split(), definition.entry != entry
        return KnownSense(glosses, context, usages, rank if is_ranked else 0, *about)

    return [
        Inventory(
            [
                known(word, each, usages, rank, own[0].entry)
                for each, usages, rank in zip(own, own_examples, ranks([each.pos.split() for each in own]), strict=True)
            ],
            [DictionaryEntry(id=each.id, gloss=each.gloss, examples=list(each.examples[:3])) for each in own],
        )
        for word, own, own_examples in zip(dataset.words, definitions, examples, strict=True)
    ]


def ranks(parts_of_speech: Sequence[Sequence[str]]) -> list[int]:
    """For each sense, how many earlier ones may have its part of speech. WordNet lists all nouns before any verb."""
    return [
        sum(not (own and other and set(own).isdisjoint(other)) for other in parts_of_speech[:position])
        for position, own in enumerate(parts_of_speech)
    ]


def _phrases(gloss: str) -> list[Record]:
    parts = filter(None, map(str.strip, gloss.replace("；", ";").split(";")))
    return [tidied(Record("gloss", part, start=0, end=len(part))) for part in parts]


def _in_context(word: Word, gloss: str, is_foreign: bool) -> Record:
    lemma = split_pos(word.lookup)[0]
    text, translation = (lemma, gloss) if is_foreign else (f"{lemma}: {gloss}", "")
    return tidied(Record(word.lookup, text, start=0, end=len(lemma), translation=translation))


def _usages(records: Sequence[Record], recipe: CorpusRecipe) -> Mapping[tuple[str, str, int | None], Usage]:
    found = table_usages(records, recipe, quiet=True) if records else ()
    return {(record.word, record.text, record.start): usage for record, (_, usage) in zip(records, found, strict=True)}
