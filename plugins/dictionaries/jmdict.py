from collections.abc import Iterator
from pathlib import Path

from senseweave import Component, Definition, Dictionary, hookimpl, single_source, xml_elements
from senseweave.toolkit import Element, has_element

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class Jmdict(Dictionary):
    """JMdict XML, with its English glosses. A sense's id is its number in the entry.

    Where entries share a spelling, common ones come first, and the others' ids are `ent_seq:number`.
    """

    def recognizes(self, path: Path) -> bool:
        return path.is_file() and has_element(single_source(path), "JMdict")

    def read(self, path: Path) -> Iterator[Definition]:
        entries = [(-_commonness(entry), list(_senses(entry))) for entry in xml_elements(single_source(path), "entry")]
        for _, senses in sorted(entries, key=lambda entry: entry[0]):
            yield from senses


def _commonness(entry: Element) -> int:
    return len({mark.text for mark in entry.iter("ke_pri", "re_pri")} & {"ichi1", "news1", "spec1", "gai1"})


def _senses(entry: Element) -> Iterator[Definition]:
    written, read = _texts(entry, "k_ele/keb"), _texts(entry, "r_ele/reb")
    for number, sense in enumerate(entry.iterfind("sense"), 1):
        glosses = [
            gloss.text for gloss in sense.iterfind("gloss") if gloss.text and gloss.get(LANGUAGE, "eng") == "eng"
        ]
        words = (_texts(sense, "stagk") or written) + (_texts(sense, "stagr") or read)
        examples = [
            each.text for each in sense.iterfind("example/ex_sent") if each.text and each.get(LANGUAGE) == "jpn"
        ]
        if glosses and words:
            yield Definition(words, str(number), "; ".join(glosses), examples, entry=entry.findtext("ent_seq", ""))


def _texts(element: Element, path: str) -> list[str]:
    return [found.text for found in element.iterfind(path) if found.text]


@hookimpl
def register_components() -> list[type[Component]]:
    return [Jmdict]
