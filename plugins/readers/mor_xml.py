import itertools
import unicodedata
from collections.abc import Iterator

from senseweave import Component, Document, Form, Reader, Source, hookimpl, xml_elements
from senseweave.toolkit import Element, GivenToken, attributes, has_element

from ..analyzers.japanese_tags import universal_pos

DOCUMENT_TAGS = {"article", "document", "doc", "text", "sample"}
# An Iwanami sense id reads word-subentry-major-middle-minor.
ID_PARTS = {"major": 3, "middle": 4}


class MorXml(Reader):
    """The XML of the SemEval-2010 Japanese task: `<sentence>` holds `<mor pos= bfm= sense=>`.

    A document is the nearest element around a sentence that is called article, document, doc, text or
    sample; failing that, the outermost element below the root; failing that, the file.
    """

    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        return has_element(source, "sentence", "mor")

    def read(self, source: Source) -> Iterator[Document]:
        for element, group in itertools.groupby(xml_elements(source, "sentence"), key=_document):
            line, sentences = 0, []
            for sentence in group:
                line = line or sentence.sourceline
                sentences.append([token for mor in sentence.iter("mor") if (token := _token(mor, source))])
            details = {} if element is None else element.attrib
            name = details.get("id") or (source.name if element is None else f"{source.name}:{line}")
            title, date, period = (details.get(key, "") for key in ("title", "date", "period"))
            yield Document(name, "", source.at(line), title, date, period, sentences)

    def coarser_sense(self, sense: str, grain: str) -> str | None:
        parts = sense.split("-")
        return "-".join(parts[: ID_PARTS[grain]] + parts[5:]) if len(parts) >= 5 else None


def _document(sentence: Element) -> Element | None:
    around = [element for element in sentence.iterancestors() if element.tag != "senseweave-file"]
    named = next((element for element in around if element.tag.lower() in DOCUMENT_TAGS), None)
    if named is not None or len(around) < 2:
        return named
    return around[-2] if around[-2].tag.lower() not in ("p", "paragraph") else None


def _token(mor: Element, source: Source) -> GivenToken | None:
    surface = unicodedata.normalize("NFC", "".join(mor.itertext()).strip() if len(mor) else (mor.text or "").strip())
    (tag,) = attributes(source, mor, "pos")
    base = unicodedata.normalize("NFC", mor.get("bfm") or surface)
    return (
        GivenToken(Form(surface, base, base, universal_pos(tag), tag), sense=mor.get("sense", "").strip())
        if surface
        else None
    )


@hookimpl
def register_components() -> list[type[Component]]:
    return [MorXml]
