import re
from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl
from senseweave.toolkit import Element

from .flow import Role, running_text
from .spacing import one_line

OPENING = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype\s+html|html[\s>])", re.I | re.DOTALL)
SKIPPED = {"head", "title", "script", "style", "template", "noscript", "nav", "select", "svg", "iframe", "rt", "rp"}
BLOCKS = {
    "address", "article", "aside", "blockquote", "body", "br", "button", "caption", "center", "dd", "details", "div",
    "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header",
    "hr", "legend", "li", "main", "ol", "p", "section", "summary", "table", "td", "textarea", "th", "tr", "ul",
}  # fmt: skip


class Html(Reader):
    """A web page, which is one document: its text, without scripts, navigation, hidden parts and ruby."""

    priority = 1
    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        is_named_so = source.suffix in (".html", ".htm", ".xhtml") and bool(source.head.strip())
        return is_named_so or OPENING.match(source.head) is not None

    def read(self, source: Source) -> Iterator[Document]:
        from lxml import etree

        # Browsers show what follows these end tags, but the parser would drop it.
        markup = re.sub(r"(?i)</(?:body|html)\s*>", "", source.text())
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
        page = etree.fromstring(markup.encode(), parser)
        for error in parser.error_log.filter_from_fatals():
            raise source.error(error.line, f"this HTML cannot be read to its end ({error.message.strip()}). Mend it.")
        if page is None:
            return
        meta = {
            (each.get("name") or each.get("property") or "").lower(): each.get("content") for each in page.iter("meta")
        }
        details = {"author": meta.get("author"), "language": page.get("lang")}
        yield Document(
            source.name,
            running_text(page, _role),
            source.name,
            one_line(page.findtext("head/title") or ""),
            meta.get("date") or meta.get("dc.date") or meta.get("article:published_time") or "",
            attributes={name: value for name, value in details.items() if value},
        )


def _role(element: Element) -> Role:
    if element.tag in SKIPPED or element.get("hidden") is not None or element.get("role") == "navigation":
        return Role.SKIPPED
    if element.tag == "pre":
        return Role.LINES
    return Role.BLOCK if element.tag in BLOCKS else Role.INLINE


@hookimpl
def register_components() -> list[type[Component]]:
    return [Html]
