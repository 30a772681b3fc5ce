import re
import unicodedata
from collections.abc import Iterator

from senseweave import Component, Document, Form, Reader, Source, hookimpl
from senseweave.toolkit import GivenToken

LONGEST_DOCUMENT = 20_000


class Conllu(Reader):
    """CoNLL-U, with its own tokens, tags and dependencies. `# newdoc` starts a document."""

    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        first = re.search(r"^[^#\s].*", source.head, re.MULTILINE)
        return source.suffix == ".conllu" or bool(
            first and re.fullmatch(r"1(-\d+)?(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}", first[0].rstrip())
        )

    def read(self, source: Source) -> Iterator[Document]:
        name, start = source.name, 1
        sentences: list[list[GivenToken]] = [[]]
        for number, line in enumerate(source.lines(), 1):
            opening = re.match(r"#\s*newdoc(?:\s+id\s*=\s*(.*))?", line)
            if opening or (len(sentences) > LONGEST_DOCUMENT and not sentences[-1]):
                if any(sentences):
                    yield Document(name, place=source.at(start), sentences=sentences)
                name, start, sentences = (opening and opening[1] or f"{source.name}:{number}").strip(), number, [[]]
            if not line.strip():
                sentences += [[]] if sentences[-1] else []
            elif not line.startswith("#"):
                sentences[-1] += _token(line, source, number)
        if any(sentences):
            yield Document(name, place=source.at(start), sentences=sentences)


def _token(line: str, source: Source, number: int) -> list[GivenToken]:
    fields = unicodedata.normalize("NFC", line).strip().split("\t")
    if len(fields) != 10 or not re.fullmatch(r"\d{1,9}([-.]\d+)?", fields[0]) or not fields[1]:
        raise source.error(
            number, "a CoNLL-U line has ten fields, separated by tabs, and begins with the token's number."
        )
    position, surface, lemma, pos, tag, _, head, relation, _, misc = fields
    if not position.isdecimal():  # a contraction or an empty node, whose words have lines of their own
        return []
    lemma, pos = surface if lemma == "_" else lemma, "WORD" if pos == "_" else pos
    form = Form(surface, lemma, lemma, pos, pos if tag == "_" else tag)
    offset = (int(head) and int(head) - int(position)) if re.fullmatch(r"\d{1,9}", head) else None
    return [GivenToken(form, "SpaceAfter=No" not in misc, head=offset, relation=relation)]


@hookimpl
def register_components() -> list[type[Component]]:
    return [Conllu]
