"""Senses as a dictionary in TEI Lex-0."""

import re

from senseweave.base.files.markup import Element
from senseweave.report.wording import sample_note, spread_lines
from senseweave.senses.saved import SavedResult, SavedUsage, Sense, WordSenses, subsense_label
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
        _fill_entry(entry, f"entry{number}", result.language, word, examples)
    return str(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode())


def _fill_entry(entry: Element, name: str, language: str, word: WordSenses, examples: int) -> None:
    """Phrases, names and other parts of speech are entries inside the word's own. Unclear usages are only counted."""
    lemma = split_pos(word.lookup)[0]
    _add(_add(entry, "form", type="lemma"), "orth", lemma)
    _add_pos(entry, word.pos)
    if note := sample_note(word):
        _add(entry, "note", note, type="sample")
    for sense in word.proper_senses:
        _add_sense(entry, name, word, sense, examples)
    for group in word.senses:
        if group.kind not in ("sense", "unclear"):
            kind = "homonymicEntry" if group.kind == "other-pos" else "relatedEntry"
            nested = _add(entry, "entry", type=kind, xml_id=f"{name}-{group.number}", xml_lang=language)
            if group.kind == "other-pos":
                _add(_add(nested, "form", type="lemma"), "orth", lemma)
            else:
                _add(_add(nested, "form", type=group.kind), "orth", group.name)
            _add_sense(nested, name, word, group, examples)
    if unclear := sum(group.size for group in word.senses if group.kind == "unclear"):
        _add(entry, "note", f"Usages that fit no sense: {unclear}.", type="unclear")


def _add_sense(entry: Element, name: str, word: WordSenses, sense: Sense, examples: int) -> None:
    element = _add(entry, "sense", xml_id=f"{name}.{sense.number}", n=str(sense.number))
    _add(element, "gloss", sense.name)
    if sense.kind != "phrase":  # whose part of speech is not that of the keyword
        _add_pos(element, sense.pos)
    if sense.definition:
        _add(element, "def", sense.definition)
    elif sense.gloss:
        _add(element, "def", sense.gloss.gloss, n=sense.gloss.id)
    if sense.verdict:
        _add(element, "note", f"{sense.verdict} {sense.verdict_entry}".strip(), type="verdict")
    _add_frequency(element, sense.size, word)
    for line in spread_lines(sense):
        _add(element, "usg", line, type="hint", subtype="spread")
    for collocate in sense.sketch:
        group = _add(element, "gramGrp", type="collocation")
        _add(group, "gram", collocate.relation, type="construction")
        _add(group, "gram", collocate.word, type="collocate")
        _add(group, "usg", f"{collocate.count} usages, logDice {collocate.log_dice:.1f}", type="frequency")
    if not sense.sketch:  # as in a result of format version 1
        for text in sense.collocates:
            _add(element, "gramGrp/gram", text, type="collocate")
    for usage in word.entry_examples(sense, examples):
        _add_example(element, usage)
    for subsense in sense.subsenses:
        label = subsense_label(sense.number, subsense.number)
        inner = _add(element, "sense", xml_id=f"{name}.{label}", n=label)
        _add(inner, "gloss", subsense.name)
        _add_pos(inner, subsense.pos)
        if subsense.definition:
            _add(inner, "def", subsense.definition)
        _add_frequency(inner, subsense.size, word)
        for usage in word.entry_examples(sense, min(examples, 1), subsense):
            _add_example(inner, usage)


def _add_pos(parent: Element, pos: str) -> None:
    if pos not in ("WORD", "X", ""):
        _add(parent, "gramGrp/gram", pos, type="pos")


def _add_frequency(sense: Element, size: int, word: WordSenses) -> None:
    where = " in a sample" if word.is_capped else ""
    _add(sense, "usg", f"{size} usages{where}, {size / word.distinct:.0%}", type="frequency")


def _add_example(sense: Element, usage: SavedUsage) -> None:
    example = _add(sense, "cit", type="example")
    quote = _add(example, "quote")
    # Even an empty text keeps the indentation out of the sentence.
    quote.text = NOT_XML.sub(" ", usage.text[: usage.start])
    if usage.start < usage.end:
        keyword = _add(quote, "seg", usage.text[usage.start : usage.end], type="keyword")
        keyword.tail = NOT_XML.sub(" ", usage.text[usage.end :])
    else:
        quote.text = NOT_XML.sub(" ", usage.text)
    _add(example, "bibl", usage.citation)


def _add(parent: Element, path: str, text: str = "", **attributes: str) -> Element:
    """Append nested elements. The innermost gets the text and the attributes, and is returned."""
    from lxml import etree

    for tag in path.split("/"):
        parent = etree.SubElement(parent, f"{{{TEI}}}{tag}")
    parent.text = NOT_XML.sub(" ", text) or None
    parent.attrib.update({name.replace("xml_", XML): NOT_XML.sub(" ", value) for name, value in attributes.items()})
    return parent
