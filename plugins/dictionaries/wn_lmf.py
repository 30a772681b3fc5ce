import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from senseweave import Component, Definition, Dictionary, Source, hookimpl, xml_elements
from senseweave.toolkit import Element, attributes, has_element, sources

from .wordnet import POS

ENTRIES, SYNSETS = ("LexicalEntry", "ExternalLexicalEntry"), ("Synset", "ExternalSynset")


class WnLmf(Dictionary):
    """A WordNet in WN-LMF XML: one file, or a folder of them. A sense's id is its synset's.

    Where a synset has no definition, its other members stand in for one, or else those of its hypernym.
    """

    def recognizes(self, path: Path) -> bool:
        return any(has_element(source, "LexicalResource") for source in itertools.islice(sources(path), 5))

    def read(self, path: Path) -> Iterator[Definition]:
        wordnet = _Wordnet()
        for source in sources(path):
            if has_element(source, "LexicalResource"):
                for element in xml_elements(source, *ENTRIES, *SYNSETS):
                    if element.tag in ENTRIES:
                        wordnet.add_entry(element, source)
                    else:
                        wordnet.add_synset(element)
        return wordnet.definitions()


class _Sense(NamedTuple):
    id: str
    entry: str
    synset: str
    rank: tuple[bool, int]
    """Whether an extension adds it, and its place in the entry."""


@dataclass
class _Entry:
    lemma: str = ""
    pos: str = ""
    language: str = ""
    forms: list[str] = field(default_factory=list)


@dataclass
class _Synset:
    glosses: list[tuple[str, str]] = field(default_factory=list)
    """Each after its language, as the examples are."""
    examples: list[tuple[str, str]] = field(default_factory=list)
    hypernyms: list[str] = field(default_factory=list)
    members: list[_Entry] = field(default_factory=list)


class _Wordnet:
    """An extension adds to the entries and synsets of another lexicon, so all is gathered by id first."""

    def __init__(self) -> None:
        self.entries: dict[str, _Entry] = defaultdict(_Entry)
        self.synsets: dict[str, _Synset] = defaultdict(_Synset)
        self.examples: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.senses: list[_Sense] = []

    def add_entry(self, element: Element, source: Source) -> None:
        name = element.get("id") or f"{source.name} {len(self.entries)}"
        entry = self.entries[name]
        if (lemma := element.find("Lemma")) is not None:
            (entry.lemma,) = attributes(source, lemma, "writtenForm")
            entry.pos, entry.language = POS.get(lemma.get("partOfSpeech"), ""), _language(element)
        entry.forms += [attributes(source, form, "writtenForm")[0] for form in element.iterfind("Form")]
        for position, sense in enumerate(element.iter("Sense", "ExternalSense")):
            sense_id = sense.get("id") or f"{name} {position}"
            self.examples[sense_id] += _texts(sense, "Example")
            if sense.tag == "Sense":
                (synset,) = attributes(source, sense, "synset")
                rank = int(sense.get("n")) if sense.get("n", "").isdecimal() else position
                self.senses.append(_Sense(sense_id, name, synset, (lemma is None, rank)))
                self.synsets[synset].members.append(entry)

    def add_synset(self, element: Element) -> None:
        synset = self.synsets[element.get("id")]
        synset.glosses += _texts(element, "Definition") or _texts(element, "ILIDefinition")
        synset.examples += _texts(element, "Example")
        relations = element.iterfind("SynsetRelation")
        synset.hypernyms += [each.get("target") for each in relations if each.get("relType", "").endswith("hypernym")]

    def definitions(self) -> Iterator[Definition]:
        lemmas = {entry.lemma for entry in self.entries.values()}
        parts = ["NOUN", "VERB", "ADJ", "ADV", ""]
        for sense in sorted(self.senses, key=lambda sense: (parts.index(self.entries[sense.entry].pos), sense.rank)):
            entry, synset = self.entries[sense.entry], self.synsets[sense.synset]
            if not entry.lemma:  # it extends a lexicon that is not here
                continue
            synonyms = _other_lemmas(synset, entry)
            gloss = "; ".join(_in_one_language(synset.glosses, entry.language))
            broader = [word for name in synset.hypernyms for word in _other_lemmas(self.synsets[name], entry)]
            examples = self.examples[sense.id] + synset.examples
            yield Definition(
                [entry.lemma, *(form for form in entry.forms if form not in lemmas)],  # "saw" is a word of its own
                sense.synset,
                gloss or ", ".join(synonyms or broader) or entry.lemma,
                list(dict.fromkeys(text for language, text in examples if language == entry.language)),
                entry.pos,
                synonyms=synonyms if gloss else (),
            )


def _other_lemmas(synset: _Synset, entry: _Entry) -> list[str]:
    others = (each.lemma for each in synset.members if each.language == entry.language and each.lemma != entry.lemma)
    return list(dict.fromkeys(filter(None, others)))


def _in_one_language(texts: list[tuple[str, str]], preferred: str) -> list[str]:
    languages = [language for language, _ in texts]
    chosen = next((language for language in (preferred, "en", *languages) if language in languages), "")
    return [text for language, text in texts if language == chosen]


def _texts(element: Element, tag: str) -> list[tuple[str, str]]:
    return [(_language(each), each.text.strip()) for each in element.iterfind(tag) if each.text and each.text.strip()]


def _language(element: Element) -> str:
    """The element's own, or else its lexicon's, without any region."""
    stated = (each.get("language") for each in (element, *element.iterancestors()))
    return str(next(filter(None, stated), "")).partition("-")[0].lower()


@hookimpl
def register_components() -> list[type[Component]]:
    return [WnLmf]
