"""Streaming XML, with no external entities and no network."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from html.entities import html5
from typing import Any

from senseweave.base.files.sources import Source

Element = Any  # lxml's
PROLOG = re.compile(r"\A\s*(?:<\?xml[^>]*\?>)?")
DOCTYPE = re.compile(r"<!DOCTYPE[^>\[]*>")
ENTITY = re.compile(r"&(?:([A-Za-z][\w.-]{0,30});|(?!#\d+;|#x[0-9a-fA-F]+;))")
PREDEFINED = {"amp", "lt", "gt", "quot", "apos"}


def has_element(source: Source, *names: str) -> bool:
    """Whether the file begins as XML in which each of these elements occurs."""
    is_xml = source.head.lstrip().startswith("<")
    return is_xml and all(re.search(rf"<(\w+:)?{name}[\s>/]", source.head) for name in names)


def xml_events(source: Source, entities: Mapping[str, str] | None = None) -> Iterator[tuple[str, Element]]:
    """("start" or "end", element) in document order, with namespaces dropped from tags.

    A file without a DTD of its own may have several roots, HTML's entities, these `entities` and bare ampersands.
    """
    from lxml import etree

    parser = etree.XMLPullParser(
        events=("start", "end"), resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        for chunk in _chunks(source, entities or {}):
            parser.feed(chunk)
            for event, element in parser.read_events():
                if event == "start" and element.tag[0] == "{":
                    element.tag = element.tag.partition("}")[2]
                yield event, element
        parser.close()
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? line \d+, column \d+$", "", error.msg)
        raise source.error(error.lineno, f"this is not well-formed XML ({cause}). Mend the markup.") from error


def xml_elements(source: Source, *tags: str, entities: Mapping[str, str] | None = None) -> Iterator[Element]:
    """Each whole element with one of these tags. It is emptied once the next one is asked for."""
    for event, element in xml_events(source, entities):
        if event == "end" and element.tag in tags:
            yield element
            element.clear()


def attributes(source: Source, element: Element, *names: str) -> list[str]:
    """The values of attributes that must be there."""
    for name in names:
        if element.get(name) is None:
            raise source.error(element.sourceline, f"this <{element.tag}> has no '{name}' attribute. Add it.")
    return [element.get(name).strip() for name in names]


def marked_text(element: Element, tag: str) -> tuple[str, tuple[int, int] | None]:
    """The words inside an element, and the span of its first non-empty `tag` element. Tags separate words."""

    def pieces(node: Element) -> Iterator[tuple[str, bool]]:
        if node.tag == tag:
            yield " ".join(node.itertext()), True
            return
        yield node.text or "", False
        for child in node:
            yield from pieces(child)
            yield child.tail or "", False

    text, span = "", None
    for piece, is_marked in pieces(element):
        if words := " ".join(piece.split()):
            is_unspaced = text and max(text[-1], words[0]) >= "\u2e80" and not piece[0].isspace()
            text += words if is_unspaced or not text else f" {words}"
            span = span or ((len(text) - len(words), len(text)) if is_marked else None)
    return text, span


def _chunks(source: Source, entities: Mapping[str, str]) -> Iterator[str]:
    has_dtd = re.search(r"<!DOCTYPE[^>]*\[", source.head) is not None
    lines: list[str] = []
    size, first, in_cdata = 0, True, False

    def flush() -> str:
        nonlocal first, in_cdata
        chunk = "".join(lines)
        lines.clear()
        if first:
            # The text is decoded already, and a declaration often names the encoding it once had.
            chunk = PROLOG.sub(_only_newlines, chunk) if not has_dtd else PROLOG.sub("", chunk)
            chunk = chunk if has_dtd else "<senseweave-file>" + DOCTYPE.sub(_only_newlines, chunk, count=1)
            first = False
        if has_dtd:
            return chunk
        pieces = []
        for piece in re.split(r"(<!\[CDATA\[|\]\]>)", chunk):
            in_cdata = piece == "<![CDATA[" or (in_cdata and piece != "]]>")
            pieces.append(piece if in_cdata else ENTITY.sub(partial(_spell_out, entities), piece))
        return "".join(pieces)

    for line in source.lines():
        lines.append(line)
        size += len(line)
        if size > 1 << 16:
            size = 0
            yield flush()
    yield flush() + ("" if has_dtd else "</senseweave-file>")


def _only_newlines(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _spell_out(entities: Mapping[str, str], match: re.Match[str]) -> str:
    if match[1] in PREDEFINED:
        return match[0]
    characters = entities.get(match[1]) or html5.get(f"{match[1]};") or match[0]
    return "".join(f"&#{ord(character)};" for character in characters)
