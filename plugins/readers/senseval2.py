import re
from collections import Counter
from collections.abc import Iterator

from senseweave import Component, Reader, Record, Source, hookimpl, xml_elements
from senseweave.toolkit import KeyLine, attributes, has_element, marked_text, xml_events

UNASSIGNABLE = "U"
BNC_ENTITIES = {"bquo": "“", "equo": "”"}


class Senseval2(Reader):
    """Senseval-2 lexical samples, as SenseClusters reads them. An answer of U counts as no gold sense."""

    def recognizes(self, source: Source) -> bool:
        return has_element(source, "lexelt", "instance", "context")

    def read(self, source: Source) -> Iterator[Record]:
        seen: Counter[tuple[str, str]] = Counter()
        for instance in xml_elements(source, "instance", entities=BNC_ENTITIES):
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

    def key_lines(self, source: Source, as_gold: bool) -> list[KeyLine] | None:
        """The key is XML fragments: <instance id=/> followed by its <sense id=/> elements."""
        if not has_element(source, "instance", "sense") or has_element(source, "context"):
            return None
        answers: list[tuple[str, dict[str, float]]] = []
        for event, element in xml_events(source):
            if event != "start":
                continue
            if element.tag == "instance":
                answers.append((attributes(source, element, "id")[0], {}))
            elif element.tag == "sense" and answers and element.get("id", UNASSIGNABLE) != UNASSIGNABLE:
                answers[-1][1][element.get("id")] = 1.0
        return [KeyLine("", usage, labels) for usage, labels in answers]


@hookimpl
def register_components() -> list[type[Component]]:
    return [Senseval2]
