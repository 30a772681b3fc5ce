from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, hookimpl, xml_elements
from senseweave.toolkit import attributes, has_element


class Semeval2013(Reader):
    """SemEval-2013 task 13, in its own XML. The key goes in `data.gold`."""

    def recognizes(self, source: Source) -> bool:
        return has_element(source, "instances", "instance") and "tokenStart" in source.head

    def read(self, source: Source) -> Iterator[Record]:
        for instance in xml_elements(source, "instance"):
            name, lemma, pos, start, end = attributes(
                source, instance, "id", "lemma", "partOfSpeech", "tokenStart", "tokenEnd"
            )
            if not (start.isdecimal() and end.isdecimal()):
                raise source.error(instance.sourceline, "tokenStart and tokenEnd must be whole numbers.")
            text = "".join(instance.itertext())
            yield Record(f"{lemma}.{pos}", text, source.at(instance.sourceline), name, int(start), int(end))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Semeval2013]
