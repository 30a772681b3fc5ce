import re
import unicodedata
from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl

FIELD = re.compile(r"＼([Ａ-Ｚ０-９]+)＼(.*)")
HEADLINE, BODY = ("Ｔ１", "ＴＩＮ"), ("Ｔ２", "ＨＯＮ")
WITHHELD = "【現在著作権交渉中の為、本文は表示できません】"


class Mainichi(Reader):
    """The Mainichi Shimbun CD-ROM. An article is its headline and body; a withheld body is left out."""

    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        return re.search("^＼ＩＤ＼", source.head, re.MULTILINE) is not None

    def read(self, source: Source) -> Iterator[Document]:
        fields: list[tuple[str, str]] = []
        start = 1
        for number, line in enumerate(source.lines(), 1):
            match = FIELD.match(line)
            if match and match[1] == "ＩＤ":
                yield from _article(fields, source.at(start))
                fields, start = [], number
            if match:
                fields.append((match[1], match[2].strip()))
            elif fields and line.strip("\x1a \n"):  # a long value that an editor wrapped
                fields[-1] = fields[-1][0], fields[-1][1] + line.strip()
        yield from _article(fields, source.at(start))


def _article(fields: list[tuple[str, str]], place: str) -> Iterator[Document]:
    if fields:
        title = " ".join(value for tag, value in fields if tag in HEADLINE)
        body = [value for tag, value in fields if tag in BODY and WITHHELD not in value]
        yield Document(unicodedata.normalize("NFKC", fields[0][1]), "\n".join([title, *body]), place, title)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Mainichi]
