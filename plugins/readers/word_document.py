from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl
from senseweave.toolkit import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A text box is stored twice, the second time as a fallback for old programs.
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
UNSEEN = (f"{W}del", f"{W}moveFrom", f"{W}rt", f"{W}pPr", FALLBACK)
CHARACTERS = {f"{W}tab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}


class Docx(Reader):
    """A Word file, which is one document: its paragraphs, tables and notes, with tracked changes accepted."""

    priority = 1
    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        if source.suffix != ".docx":
            return False
        with source.open() as stream:
            return stream.read(2) == b"PK"

    def read(self, source: Source) -> Iterator[Document]:
        import docx
        from docx.oxml.parser import parse_xml

        content = source.zipped()
        try:
            file = docx.Document(content)
            related = [each for each in file.part.rels.values() if each.reltype.endswith(("/footnotes", "/endnotes"))]
            parts = [file.element.body, *(parse_xml(each.target_part.blob) for each in related)]
            has_properties = any(each.reltype.endswith("/core-properties") for each in file.part.package.rels.values())
        except Exception as error:  # the library raises errors of many kinds on a damaged file
            raise source.error(None, f"this cannot be read as a Word file ({error}). Save it again.") from error
        title, author = (file.core_properties.title, file.core_properties.author) if has_properties else ("", "")
        text = "\n".join(paragraph for part in parts for paragraph in _paragraphs(part))
        yield Document(source.name, text, source.name, title, attributes={"author": author} if author else {})


def _paragraphs(part: Element) -> Iterator[str]:
    """The library's own `text` leaves out tracked insertions, text boxes and content controls."""
    pieces: dict[Element, list[str]] = {}
    for element in part.iter(f"{W}t", *CHARACTERS):
        if next(element.iterancestors(*UNSEEN), None) is None:
            paragraph = next(element.iterancestors(f"{W}p"), None)
            pieces.setdefault(paragraph, []).append(CHARACTERS.get(element.tag) or element.text or "")
    return filter(None, ("".join(each).strip() for each in pieces.values()))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Docx]
