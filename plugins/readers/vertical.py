import html
import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from senseweave import Component, Document, Form, Reader, Source, hookimpl, param
from senseweave.toolkit import GivenToken

from .spacing import gap
from .tagsets import universal_pos

SUFFIXES = (".vert", ".vrt", ".vertical", ".wpl")
TAG = re.compile(r"<(/?)([A-Za-z_][\w.:-]*)((?:\s+[\w.:-]+\s*=[^\n]*?)?)\s*(/?)>")
ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(?:"((?:\\"|[^"])*)"|'([^']*)'|(\S+))""")
ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
DECLARED = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
LEMPOS = re.compile(r"(.+)-([a-z])")
LEMPOS_POS = {"n": "NOUN", "v": "VERB", "j": "ADJ"}  # the other letters differ from language to language
DOCUMENTS = ("doc", "text", "document", "article", "file")
BREAKS = ("s", "sentence", "p", "paragraph", "head", "u", "div", "l", "item")
NO_LEMMA = ("", "_", "<unknown>", "@card@", "@ord@")
CITATION = ("id", "title", "date", "period")
LONGEST_DOCUMENT = 20_000
JUDGED_LINES = 5000


class Vertical(Reader):
    """A token a line, between lines of structures, as Sketch Engine and the Corpus Workbench take it.

    Its tokens, tags and lemmas are used. A file with no lemmas is analyzed as raw text.
    """

    gives_documents = True
    columns: list[str] = param([], "Such as [word, lemma, tag]. `lempos` is bank-n. By default they are recognized.")

    def recognizes(self, source: Source) -> bool:
        if source.suffix in SUFFIXES:
            return bool(source.head.strip())
        lines = [line.strip() for line in source.head.split("\n")[:200] if line.strip()]
        names = {tag[2] for tag in map(TAG.fullmatch, lines) if tag}
        tokens = [line for line in lines if not line.startswith("<")]
        words = [line for line in tokens if not re.search("[ <]|.{30}", line.partition("\t")[0])]
        is_structured = not names.isdisjoint(DOCUMENTS + BREAKS) and source.suffix not in (".html", ".htm")
        return is_structured and 2 * len(tokens) > len(lines) and len(words) >= 0.95 * len(tokens)

    def read(self, source: Source) -> Iterator[Document]:
        layout = _Layout.named(self.columns) if self.columns else _Layout.of(source)
        has_sentences = re.search(r"^\s*<(s|sentence)[ >]", source.head, re.MULTILINE) is not None
        around: dict[str, dict[str, str]] = {}
        draft = _Draft(1)
        for number, line in enumerate(source.lines(), 1):
            line = unicodedata.normalize("NFC", line).strip(" \n")
            if tag := TAG.fullmatch(line.strip()):
                is_closing, name, is_empty = tag[1], tag[2], tag[4]
                if name in DOCUMENTS and not is_empty:
                    yield from draft.documents(source, layout)
                    draft = _Draft(number)
                    around.pop(name, None)
                    if not is_closing:
                        around[name] = _attributes(tag[3])
                elif name == "g":
                    draft.glue()
                elif name in BREAKS:
                    draft.end_sentence()
            elif not line.strip():
                if not has_sentences:
                    draft.end_sentence()
            elif not line.startswith(("<!--", "<?xml")):
                if len(draft.sentences) > LONGEST_DOCUMENT and not draft.sentences[-1]:
                    yield from draft.documents(source, layout)
                    draft = _Draft(number)
                if not draft.sentences[0]:
                    draft.attributes = {key: value for each in around.values() for key, value in each.items()}
                draft.add(layout.form(line, source, number))
                if not has_sentences and draft.sentences[-1][-1].form.surface in (".", "!", "?", "。"):
                    draft.end_sentence()
        yield from draft.documents(source, layout)


class _Layout(NamedTuple):
    """The column of each, or None."""

    word: int
    tag: int | None
    lemma: int | None
    is_lempos: bool

    @classmethod
    def named(cls, names: Sequence[str]) -> "_Layout":
        def first(*wanted: str) -> int | None:
            return next((names.index(name) for name in wanted if name in names), None)

        return cls(first("word") or 0, first("upos", "pos", "tag"), first("lemma", "lempos"), "lemma" not in names)

    @classmethod
    def of(cls, source: Source) -> "_Layout":
        if declared := DECLARED.search(source.head):
            return cls.named(declared[1].split())
        rows = [line.strip().split("\t") for line in itertools.islice(source.lines(), JUDGED_LINES)]
        rows = [row for row in rows if len(row) > 1 and row[0][:1].isalpha()]
        words, *others = list(itertools.zip_longest(*rows, fillvalue="")) or [()]
        columns = dict(enumerate(others, 1))
        # A lemma begins as its word does. A lower-case copy of the word does too, so it comes last.
        alike = [n for n, cells in columns.items() if 2 * sum(map(_begin_alike, words, cells)) > len(words)]
        lemma = min(alike, key=lambda n: list(columns[n]) == [word.lower() for word in words], default=None)
        rest = [n for n in columns if n not in alike]
        tag = max(rest, key=lambda n: sum(bool(universal_pos(cell)) for cell in columns[n]), default=None)
        is_lempos = lemma is not None and 2 * sum(bool(LEMPOS.fullmatch(c)) for c in columns[lemma]) > len(words)
        return cls(0, tag, lemma, is_lempos)

    def form(self, line: str, source: Source, number: int) -> Form:
        cells = [_unescaped(cell.strip()) for cell in line.split("\t")]
        surface, tag, lemma = ("" if n is None or n >= len(cells) else cells[n] for n in self[:3])
        if not surface:
            raise source.error(number, "this token has no word. Write it before the first tab, or delete the line.")
        pos = universal_pos(tag)
        if self.is_lempos and (parts := LEMPOS.fullmatch(lemma)):
            lemma, pos = parts[1], pos or LEMPOS_POS.get(parts[2], "")
        if len(lemma) > 2:
            lemma = lemma.strip("|").partition("|")[0]  # the Workbench's way to list several
        lemma = surface if lemma in NO_LEMMA else lemma
        pos = (pos or "WORD") if any(map(str.isalnum, surface)) else "PUNCT"
        return Form(surface, lemma, lemma, pos, tag or pos)


@dataclass
class _Draft:
    """The document that is being read."""

    line: int
    attributes: dict[str, str] = field(default_factory=dict)
    sentences: list[list[GivenToken]] = field(default_factory=lambda: [[]])

    def add(self, form: Form) -> None:
        sentence = self.sentences[-1]
        if sentence and not gap(sentence[-1].form.surface, form.surface):
            self.glue()
        sentence.append(GivenToken(form, space_after=True))

    def glue(self) -> None:
        if sentence := self.sentences[-1]:
            sentence[-1] = sentence[-1]._replace(space_after=False)

    def end_sentence(self) -> None:
        if self.sentences[-1]:
            self.sentences.append([])

    def documents(self, source: Source, layout: _Layout) -> Iterator[Document]:
        if not (sentences := list(filter(None, self.sentences))):
            return
        name, title, date, period = (self.attributes.get(key, "") for key in CITATION)
        yield Document(
            name or f"{source.name}:{self.line}",
            "\n".join(map(_as_text, sentences)) if layout.lemma is None else "",
            source.at(self.line),
            title,
            date,
            period,
            () if layout.lemma is None else sentences,
            attributes={key: value for key, value in self.attributes.items() if key not in CITATION},
        )


def _as_text(sentence: Sequence[GivenToken]) -> str:
    return "".join(token.form.surface + (" " if token.space_after else "") for token in sentence).rstrip()


def _begin_alike(word: str, cell: str) -> bool:
    return word[:2].lower() == cell.lstrip("|")[: len(word[:2])].lower() or (not word.isascii() and word[0] == cell[:1])


def _attributes(text: str) -> dict[str, str]:
    return {name: _unescaped("".join(values).replace('\\"', '"')) for name, *values in ATTRIBUTE.findall(text)}


def _unescaped(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


@hookimpl
def register_components() -> list[type[Component]]:
    return [Vertical]
