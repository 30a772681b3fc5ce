from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl, xml_elements
from senseweave.toolkit import Element, has_element, log

from .flow import Role, running_text
from .spacing import gap, one_line

XML = "{http://www.w3.org/XML/1998/namespace}"
BLOCKS = {
    "ab", "argument", "body", "byline", "cell", "closer", "dateline", "div", "epigraph", "head", "item", "l", "label",
    "lg", "list", "opener", "p", "row", "s", "salute", "signed", "sp", "speaker", "table", "trailer", "u",
}  # fmt: skip
ASIDES = {"note", "stage", "figure"}
SKIPPED = {"teiHeader", "front", "back", "del", "fw", "figDesc", "desc", "rt", "index", "interpGrp", "linkGrp"}
ALTERNATIVES = ("choice", "app")
EDITED = ("corr", "reg", "expan", "lem")
MILESTONES = ("lb", "pb", "cb")


class Tei(Reader):
    """TEI XML. Each `<TEI>` is a document: the body of its text, as its editor reads it, cited by its header."""

    priority = 1
    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        is_tei = any(has_element(source, root) for root in ("TEI", r"TEI\.2", "teiCorpus"))
        return is_tei and source.suffix not in (".vert", ".vrt")

    def read(self, source: Source) -> Iterator[Document]:
        for number, tei in enumerate(xml_elements(source, "TEI", "TEI.2"), 1):
            if (text := tei.find("text")) is None:
                raise source.error(tei.sourceline, "this <TEI> has no <text>. Add one, or delete it.")
            if any("".join(matter.itertext()).strip() for matter in text.iter("front", "back")):
                log.warning("In TEI files only the body is read, and not <front> or <back>.")
            _space_tokens(text)
            details = {
                "author": _header(tei, "titleStmt/author"),
                "language": text.get(f"{XML}lang")
                or tei.get(f"{XML}lang")
                or _header(tei, "langUsage/language", "ident"),
                "genre": _header(tei, "textClass/classCode") or _header(tei, "textClass/keywords/term"),
            }
            dates = (
                _header(tei, path, "when") for path in ("creation/date", "sourceDesc//date", "publicationStmt/date")
            )
            yield Document(
                tei.get(f"{XML}id") or (source.name if number == 1 else f"{source.name}:{tei.sourceline}"),
                running_text(text, _role),
                source.at(tei.sourceline),
                _header(tei, "titleStmt/title"),
                next(filter(None, dates), ""),
                attributes={name: value for name, value in details.items() if value},
            )


def _header(tei: Element, path: str, attribute: str = "") -> str:
    if (element := tei.find(f"teiHeader//{path}")) is None:
        return ""
    return one_line((attribute and element.get(attribute)) or " ".join(element.itertext()))


def _role(element: Element) -> Role:
    parent = element.getparent()
    if parent.tag in ALTERNATIVES:
        chosen = next((child for child in parent if child.tag in EDITED), parent[0])
        return Role.INLINE if element is chosen else Role.SKIPPED
    if element.tag in SKIPPED:
        return Role.SKIPPED
    if element.tag in ASIDES:
        return Role.ASIDE
    return Role.BLOCK if element.tag.rstrip("0123456789") in BLOCKS else Role.INLINE


def _space_tokens(text: Element) -> None:
    """Write out the spaces that elements imply, and remove those that they deny."""
    for element in text.iter(*ALTERNATIVES):
        element.text = None
        for child in element:
            child.tail = None
    for element in text.iter(*MILESTONES, "w", "pc"):
        following = element.getnext()
        if element.get("break") == "no":
            _trim_before(element, "-\u00ad¬")
            element.tail = (element.tail or "").lstrip()
        elif element.tag in MILESTONES:
            element.tail = "\n" + (element.tail or "")
        elif element.get("join") in ("right", "both"):
            element.tail = (element.tail or "").lstrip()
        elif element.tag == "w" and not element.tail and following is not None and following.tag == "w":
            element.tail = gap("".join(element.itertext()), "".join(following.itertext())[:1].strip("'’"))
        if element.get("join") in ("left", "both"):
            _trim_before(element, "")


def _trim_before(element: Element, hyphens: str) -> None:
    if (previous := element.getprevious()) is not None:
        previous.tail = (previous.tail or "").rstrip().rstrip(hyphens)
    else:
        element.getparent().text = (element.getparent().text or "").rstrip().rstrip(hyphens)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Tei]
