import itertools
import re
from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl
from senseweave.toolkit import unwrap

PROSE = (".txt", ".text", ".md", ".markdown", "")
NOT_PROSE = {".csv", ".tsv", ".json", ".jsonl", ".xml", ".html", ".yaml", ".key", ".py", ".rtf", ".pdf", ".ttml"}
NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
LONGEST_DOCUMENT = 2_000_000
PART_CHARACTERS = 10_000
DATED_HEADER = re.compile(r"https?://\S+\n(\d{4}-\d\d-\d\d)\S*\n(.*)\n")


class PlainText(Reader):
    """A text file, which is one document. A file of over two million characters is read in parts.

    A file that begins with a URL, a date and a title, one a line, is cited by that date and title.
    """

    priority = -3
    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        is_named_so = source.suffix in PROSE or (source.alone and source.suffix not in NOT_PROSE)
        return is_named_so and bool(source.head.strip()) and "\0" not in source.head and not _is_numbers(source.head)

    def read(self, source: Source) -> Iterator[Document]:
        lines = source.lines()
        opening = _take(lines, LONGEST_DOCUMENT)
        if sum(map(len, opening)) < LONGEST_DOCUMENT:
            text = "".join(opening)
            if header := DATED_HEADER.match(text):
                text = text[header.start(2) :]
            date, title = header.groups() if header else ("", "")
            yield Document(source.name, unwrap(text), source.name, title, date)
            return
        # Counts by document say nothing if the whole corpus is one document.
        lines, line = itertools.chain(opening, lines), 1
        while part := _take(lines, PART_CHARACTERS):
            yield Document(f"{source.name}:{line}", unwrap("".join(part)), source.at(line))
            line += len(part)


def _is_numbers(text: str) -> bool:
    """Word vectors and other matrices, in which at least four fields in five are numbers."""
    fields = re.split(r"[\s,;]+", text.strip())
    numbers = [field for field in fields if NUMBER.fullmatch(field)]
    return len(numbers) >= 0.8 * len(fields) and 2 * sum(map(len, numbers)) > sum(map(len, fields))


def _take(lines: Iterator[str], characters: int) -> list[str]:
    """At least so many characters, going on to the end of a sentence or paragraph if one is near."""
    taken = []
    for line in lines:
        taken.append(line)
        characters -= len(line)
        if characters <= -PART_CHARACTERS or (characters <= 0 and line.rstrip()[-1:] in ".。!?！？」"):
            break
    return taken


@hookimpl
def register_components() -> list[type[Component]]:
    return [PlainText]
