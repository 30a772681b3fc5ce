import itertools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from senseweave import Component, Document, Form, Reader, Source, hookimpl
from senseweave.toolkit import GivenToken

LONGEST_DOCUMENT = 20_000
NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[\s_]+id\s*=\s*(.*)|\s*)$")
TEXT = re.compile(r"#\s*text\s*=(.*)")
# Finnish marks the joints of a compound's lemma with #, and Dutch and Estonian with _.
JOINT = re.compile(r"(?<=[^\W\d_])[#_](?=[^\W\d_])")


class Line(NamedTuple):
    number: int
    id: str
    surface: str
    lemma: str
    pos: str
    tag: str
    features: str
    head: str
    relation: str
    enhanced: str
    misc: str

    @property
    def space_after(self) -> bool:
        return "SpaceAfter=No" not in self.misc.split("|")


class Conllu(Reader):
    """CoNLL-U, with its own tokens, tags and dependencies. `# newdoc` starts a document.

    A contraction is quoted as it was written. The analyzer supplies any lemma that is `_`.
    """

    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        first = re.search(r"^[^#\s].*", source.head, re.MULTILINE)
        return source.suffix == ".conllu" or bool(
            first and re.fullmatch(r"1(-\d+)?(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}", first[0].rstrip())
        )

    def read(self, source: Source) -> Iterator[Document]:
        name, start = source.name, 1
        sentences: list[list[GivenToken]] = []
        for number, comments, lines in _blocks(source):
            opening = next(filter(None, map(NEW_DOCUMENT.match, comments)), None)
            if opening or len(sentences) >= LONGEST_DOCUMENT:
                if sentences:
                    yield Document(name, place=source.at(start), sentences=sentences)
                name, start, sentences = (opening and opening[1] or f"{source.name}:{number}").strip(), number, []
            if tokens := _tokens(lines, source):
                text = next(filter(None, map(TEXT.match, comments)), None)
                sentences.append(_spaced_as(text[1], tokens) if text else tokens)
        if sentences:
            yield Document(name, place=source.at(start), sentences=sentences)


def _blocks(source: Source) -> Iterator[tuple[int, list[str], list[Line]]]:
    """Each sentence's first line number, its comments and its other lines."""
    first = 1
    comments: list[str] = []
    lines: list[Line] = []
    for number, raw in enumerate(itertools.chain(source.lines(), [""]), 1):
        text = unicodedata.normalize("NFC", raw).strip()
        # Files that were joined may lack the blank line between two sentences.
        starts_anew = (
            bool(lines) and lines[-1].id.isdecimal() and text.startswith(("1\t", "1-", "# newdoc", "# sent_id"))
        )
        if starts_anew or not text:
            if comments or lines:
                yield first, comments, lines
            first, comments, lines = number if text else number + 1, [], []
        if text.startswith("#"):
            comments.append(text)
        elif text:
            fields = text.split("\t")
            if len(fields) != 10 or not re.fullmatch(r"\d{1,9}([-.]\d{1,9})?", fields[0]) or not fields[1]:
                raise source.error(
                    number, "a CoNLL-U line has ten fields, separated by tabs, and begins with the token's number."
                )
            lines.append(Line(number, *fields))


def _tokens(lines: list[Line], source: Source) -> list[GivenToken]:
    words = [line for line in lines if line.id.isdecimal()]  # empty nodes, such as 8.1, are not in the text
    positions = {int(line.id): position for position, line in enumerate(words)}
    tokens = [_token(line, position, positions) for position, line in enumerate(words)]
    for line in (line for line in lines if "-" in line.id):
        first, last = (positions.get(int(end)) for end in line.id.split("-"))
        if first is None or last is None or last < first:
            raise source.error(line.number, f"the sentence lacks the words {line.id} of '{line.surface}'. Add them.")
        parts = tokens[first : last + 1]
        pieces = _shared_out(line.surface, [token.form.surface for token in parts])
        for position, (token, piece) in enumerate(zip(parts, pieces, strict=True), first):
            form = token.form._replace(surface=piece)
            if not form.lemma and piece != token.form.surface:  # the analyzer would see only the piece
                form = form._replace(lemma=token.form.surface, base=token.form.surface)
            tokens[position] = token._replace(form=form, space_after=position == last and line.space_after)
    return tokens


def _token(line: Line, position: int, positions: dict[int, int]) -> GivenToken:
    pos = "WORD" if line.pos == "_" else line.pos
    base = "" if line.lemma == "_" else line.lemma
    lemma = base if JOINT.search(line.surface) else JOINT.sub("", base)
    if "|" in lemma.strip("|"):  # German gives several where it cannot choose
        lemma, base = lemma.split("|")[:2]
    offset = None
    if re.fullmatch(r"\d{1,9}", line.head) and (int(line.head) == 0 or int(line.head) in positions):
        offset = positions.get(int(line.head), position) - position
    form = Form(line.surface, lemma, base, pos, pos if line.tag == "_" else line.tag)
    return GivenToken(form, line.space_after, head=offset, relation=line.relation)


def _shared_out(written: str, words: list[str]) -> list[str]:
    """A contraction's characters, divided among its words: zu and r, or dá, me and lo."""
    sizes = [1] * len(words)
    spare = len(written) - len(words)
    for number in reversed(range(1, len(words))):
        ending = written[: len(written) - sum(sizes[number + 1 :])].lower()
        if ending.endswith(words[number].lower()) and len(words[number]) - 1 <= spare:
            sizes[number] = len(words[number])
            spare -= sizes[number] - 1
    sizes[0] += max(spare, 0)
    ends = [0, *itertools.accumulate(sizes)]
    return [written[start:end] for start, end in itertools.pairwise(ends)]


def _spaced_as(text: str, tokens: list[GivenToken]) -> list[GivenToken]:
    """Take the spaces from the sentence's own text, if the tokens spell it, since many files omit SpaceAfter."""
    spaced, rest = [], text.strip()
    for token in tokens:
        if not rest.startswith(token.form.surface):
            return tokens
        rest = rest[len(token.form.surface) :]
        spaced.append(token._replace(space_after=rest[:1].isspace()) if rest else token)
        rest = rest.lstrip()
    return spaced


@hookimpl
def register_components() -> list[type[Component]]:
    return [Conllu]
