"""Senses as a dictionary in TEI Lex-0."""

import re

from senseweave.base.files.markup import Element
from senseweave.senses.saved import SavedResult, WordSenses
from senseweave.text.targets import split_pos

TEI = "http://www.tei-c.org/ns/1.0"
XML = "{http://www.w3.org/XML/1998/namespace}"
NOT_XML = re.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff]")


def senses_tei(result: SavedResult, examples: int) -> str:
    from lxml import etree

    root = etree.Element(f"{{{TEI}}}TEI", type="lex-0", nsmap={None: TEI})
    header = _add(root, "teiHeader")
    description = _add(header, "fileDesc")
    _add(description, "titleStmt/title", "Senses induced from a corpus")
    publication = _add(description, "publicationStmt")
    _add(publication, "publisher", "Unpublished")
    _add(publication, "availability/p", "The examples keep the terms of their sources.")
    _add(header, "profileDesc/langUsage/language", result.language, ident=result.language, role="objectLanguage")
    body = _add(root, "text/body")
    for number, word in enumerate(result.words, 1):
        entry = _add(body, "entry", type="mainEntry", xml_id=f"entry{number}", xml_lang=result.language)
        _fill_entry(entry, f"entry{number}", word, examples)
    return str(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode())


def _fill_entry(entry: Element, name: str, word: WordSenses, examples: int) -> None:
    _add(_add(entry, "form", type="lemma"), "orth", split_pos(word.lookup)[0])
    if word.pos not in ("WORD", "X"):
        _add(entry, "gramGrp/gram", word.pos, type="pos")
    for sense in word.senses:
        element = _add(entry, "sense", xml_id=f"{name}.{sense.number}", n=str(sense.number))
        _add(element, "gloss", sense.name)
        _add(element, "usg", f"{sense.size} usages, {sense.share:.0%}", type="frequency")
        for usage in word.examples(sense, examples):
            example = _add(element, "cit", type="example")
            _add(example, "quote", usage.text)
            _add(example, "bibl", usage.citation)


def _add(parent: Element, path: str, text: str = "", **attributes: str) -> Element:
    """Append nested elements. The innermost gets the text and the attributes, and is returned."""
    from lxml import etree

    for tag in path.split("/"):
        parent = etree.SubElement(parent, f"{{{TEI}}}{tag}")
    parent.text = NOT_XML.sub(" ", text) or None
    parent.attrib.update({name.replace("xml_", XML): value for name, value in attributes.items()})
    return parent
