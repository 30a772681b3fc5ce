import re
from collections import Counter
from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, attributes, has_element, hookimpl, marked_text, xml_elements

UNASSIGNABLE = "U"


class Senseval2(Reader):
    """Senseval-2 lexical samples, as SenseClusters reads them. An answer of U counts as no gold sense."""

    def recognizes(self, source: Source) -> bool:
        return has_element(source, "lexelt", "instance", "context")

    def read(self, source: Source) -> Iterator[Record]:
        seen: Counter[tuple[str, str]] = Counter()
        for instance in xml_elements(source, "instance"):
            (word,), (name,) = attributes(source, instance.getparent(), "item"), attributes(source, instance, "id")
            if (context := instance.find("context")) is None:
                raise source.error(instance.sourceline, "this <instance> has no <context>. Add one, or delete it.")
            text, head = marked_text(context, "head")
            start, end = head or (None, None)
            senses = [answer.get("senseid", UNASSIGNABLE) for answer in instance.iter("answer")]
            seen[word, name] += 1  # some published files use an id twice
            yield Record(
                word,
                text,
                source.at(instance.sourceline),
                name if seen[word, name] == 1 else f"{name}#{seen[word, name]}",
                start,
                end,
                {sense: 1.0 for sense in senses if sense != UNASSIGNABLE},
                lookup=re.sub(r"-([nva])$", r".\1", word),
            )


@hookimpl
def register_components() -> list[type[Component]]:
    return [Senseval2]
