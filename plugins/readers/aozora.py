import re
from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl

SIGNS = re.compile(r"【テキスト中に現れる記号について】|［＃|[一-龥々]《[ぁ-ヶー]+》|^底本[：:]", re.MULTILINE)
LEGEND = re.compile(r"^-{20,}\n.*?^-{20,}\n", re.MULTILINE | re.DOTALL)
COLOPHON = re.compile(r"^(?:底本[：:]|［＃本文終わり］)", re.MULTILINE)
INNERMOST_NOTE = re.compile(r"(※?)［＃([^［］\n]*)］")
RUBY = re.compile(r"《[^《》\n]*》|｜")


class Aozora(Reader):
    """Aozora Bunko text, without its ruby, notes, legend and colophon."""

    priority = -2
    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        return (
            source.suffix in (".txt", "")
            and not re.match(r"\s*\{|[^\n]*\t", source.head)
            and bool(SIGNS.search(source.head))
        )

    def read(self, source: Source) -> Iterator[Document]:
        text = COLOPHON.split("\n".join(line.rstrip() for line in source.lines()), maxsplit=1)[0]
        heading, _, body = text.lstrip("\n").partition("\n\n")
        if not body or len(heading) > 200 or "。\n" in heading + "\n":
            heading, body = "", text
        body = LEGEND.sub("", body, count=1) if body.lstrip().startswith("-" * 20) else body
        yield Document(source.name, _plain(body).strip("\n"), source.name, " ".join(_plain(heading).split()))


def _plain(text: str) -> str:
    for _ in range(3):  # notes quote other notes
        text = INNERMOST_NOTE.sub(lambda note: _described(note[2]) if note[1] else "", text)
    return RUBY.sub("", text)


def _described(note: str) -> str:
    """The character that a note describes by its code point or its place in JIS X 0213."""
    if code := re.search(r"U\+((?!D[89A-F])[0-9A-F]{4}|2[0-9A-F]{4})\b", note):
        return chr(int(code[1], 16))
    if (place := re.search(r"([12])-(\d\d?)-(\d\d?)\b", note)) and max(int(place[2]), int(place[3])) <= 94:
        encoded = b"\x8f" * (place[1] == "2") + bytes([0xA0 + int(place[2]), 0xA0 + int(place[3])])
        return encoded.decode("euc_jis_2004", "replace")
    return "〓"


@hookimpl
def register_components() -> list[type[Component]]:
    return [Aozora]
