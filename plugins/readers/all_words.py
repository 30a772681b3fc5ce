from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, hookimpl, xml_elements
from senseweave.toolkit import attributes, has_element

SUFFIXES = {"NOUN": ".n", "VERB": ".v", "ADJ": ".a", "ADV": ".r"}


class AllWords(Reader):
    """The unified all-words XML of Raganato et al. (2017). The key goes in `data.gold`."""

    def recognizes(self, source: Source) -> bool:
        return has_element(source, "sentence", "instance") and not has_element(source, "lexelt")

    def read(self, source: Source) -> Iterator[Record]:
        for sentence in xml_elements(source, "sentence"):
            words = [(token.text or "").strip() for token in sentence]
            text, start = " ".join(words), 0
            for token, word in zip(sentence, words, strict=True):
                if token.tag == "instance":
                    name, lemma, pos = attributes(source, token, "id", "lemma", "pos")
                    place = source.at(token.sourceline)
                    yield Record(lemma + SUFFIXES.get(pos, ""), text, place, name, start, start + len(word))
                start += len(word) + 1


@hookimpl
def register_components() -> list[type[Component]]:
    return [AllWords]
