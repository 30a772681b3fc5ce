import re
from collections.abc import Iterator
from pathlib import Path

from senseweave import Component, Definition, Dictionary, hookimpl, single_source, xml_elements
from senseweave.toolkit import Element, has_element

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
COMMON = {"ichi1", "news1", "spec1", "spec2", "gai1"}
# A part of speech is an entity: its description where the file has its DTD, and otherwise its name.
POS = {
    "NOUN": re.compile(r"^&?(n|n-\w+|pn|ctr|num|vs|adj-no);?$|^nouns?\b|noun( \(|$)|^counter|^numeric"),
    "VERB": re.compile(r"^&?(v[\w-]*|aux-v);?$|^(?!noun or verb acting).*\bverb\b"),
    "ADJ": re.compile(r"^&?(adj[\w-]*|aux-adj);?$|adjectiv|prenominally|genitive"),
    "ADV": re.compile(r"^&?(adv[\w-]*|n-adv|n-t);?$|adverb|temporal"),
}


class Jmdict(Dictionary):
    """JMdict XML, with its English glosses. A sense's id is its number in the entry.

    Where entries share a spelling, the one in which that spelling is commonest comes first, and the others' ids are
    `ent_seq:number`.
    """

    def recognizes(self, path: Path) -> bool:
        return path.is_file() and has_element(single_source(path), "JMdict")

    def read(self, path: Path) -> Iterator[Definition]:
        for entry in xml_elements(single_source(path), "entry"):
            yield from _senses(entry)


def _senses(entry: Element) -> Iterator[Definition]:
    ranks = _ranks(entry)
    parts_of_speech: list[str] = []
    for number, sense in enumerate(entry.iterfind("sense"), 1):
        parts_of_speech = _texts(sense, "pos") or parts_of_speech  # they hold until a later sense gives others
        glosses = [
            "".join(gloss.itertext()) for gloss in sense.iterfind("gloss") if gloss.get(LANGUAGE, "eng") == "eng"
        ]
        examples = [
            each.text for each in sense.iterfind("example/ex_sent") if each.text and each.get(LANGUAGE) == "jpn"
        ]
        words = _spellings(entry, sense)
        if any(glosses) and words:
            yield Definition(
                words,
                str(number),
                "; ".join(filter(None, glosses)),
                examples,
                " ".join(pos for pos, pattern in POS.items() if any(map(pattern.search, parts_of_speech))),
                entry.findtext("ent_seq", ""),
                ranks=[ranks[word] for word in words],
            )


def _spellings(entry: Element, sense: Element) -> list[str]:
    """A sense may be restricted to some kanji or readings, and a reading to some kanji or to none."""
    only_written, only_read = _texts(sense, "stagk"), _texts(sense, "stagr")
    written = [word for word in _texts(entry, "k_ele/keb") if not only_written or word in only_written]
    read, readable = [], set()
    for element in entry.iterfind("r_ele"):
        reading = element.findtext("reb", "").strip()
        own = set(_texts(element, "re_restr") or written) & set(written)
        if element.find("re_nokanji") is not None:
            own = set()
        if reading and (reading in only_read if only_read else own or not only_written):
            read.append(reading)
            readable |= own
    return [word for word in written if word in readable or word in only_written or not only_read] + read


def _ranks(entry: Element) -> dict[str, int]:
    """For each spelling, a number that is lower the likelier it is that a reader of it means this entry."""
    elements = [*entry.iterfind("k_ele"), *entry.iterfind("r_ele")]
    usually_kana = any(note == "&uk;" or "usually written using kana" in note for note in _texts(entry, "sense/misc"))
    ranks: dict[str, int] = {}
    for position, element in enumerate(elements):
        marks = set(_texts(element, "ke_pri") + _texts(element, "re_pri"))
        is_headword, is_common = position == 0, not marks.isdisjoint(COMMON)
        is_written_so = is_headword or element.tag == "k_ele" or usually_kana
        tiers = [is_common and is_headword, is_common and is_written_so, is_headword, is_common, True]
        band = min((int(mark[2:]) for mark in marks if re.fullmatch(r"nf\d\d", mark)), default=99)
        word = (element.findtext("keb") or element.findtext("reb", "")).strip()
        ranks.setdefault(word, 1000 * tiers.index(True) + 100 * len(COMMON - marks) + band)
    return ranks


def _texts(element: Element, path: str) -> list[str]:
    return [found.text.strip() for found in element.iterfind(path) if found.text]


@hookimpl
def register_components() -> list[type[Component]]:
    return [Jmdict]
