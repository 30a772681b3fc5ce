import re
from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, hookimpl
from senseweave.toolkit import marked_text, xml_events

ROOT = re.compile(r"<([^\s<>]+\.[a-z])\.(test|train)>")


class Semeval2010(Reader):
    """SemEval-2010 task 14: one file a word, with each usage's id as its tag. The key goes in `data.gold`."""

    def recognizes(self, source: Source) -> bool:
        return source.head.lstrip().startswith("<") and ROOT.search(source.head[:500]) is not None

    def read(self, source: Source) -> Iterator[Record]:
        for event, element in xml_events(source):
            word, _, number = element.tag.rpartition(".")
            if event == "end" and number.isdigit():
                text, sentence = marked_text(element, "TargetSentence")
                # The training data numbers its usages from 1 too.
                is_training = element.getparent().tag.endswith(".train")
                name = f"{word}.train.{number}" if is_training else element.tag
                yield Record(word, text, source.at(element.sourceline), name, within=sentence)
                element.clear()


@hookimpl
def register_components() -> list[type[Component]]:
    return [Semeval2010]
