import re
import unicodedata
from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl

SIGNS = re.compile(r"【テキスト中に現れる記号について】|［＃|[一-龥々]《[ぁ-ヶー]+》|^底本[：:]", re.MULTILINE)
RULE = r"^[-－―─]{5,}\n"
LEGEND = re.compile(
    rf"{RULE}\s*(?:.*(?:テキスト中に現れる記号|表記について)|《》：|［＃］：)(?s:.*?){RULE}", re.MULTILINE
)
COLOPHON = re.compile(r"^(?:底本[：:]|［＃本文終わり］)", re.MULTILINE)
# The last line of a colophon. Where more follows, works have been joined into one file.
END_OF_WORK = re.compile(r"^このファイルは、インターネットの図書館、青空文庫.*\n", re.MULTILINE)
INNERMOST_NOTE = re.compile(r"(※?)［＃([^［］\n]*)］")
RUBY = re.compile(r"《[^《》\n]*》|｜")
# Characters of the markup that a note restores stand aside as noncharacters, until the markup is gone.
MARKUP = "《》［］〔〕｜＃※"
STAND_INS = "".join(chr(0xFDD0 + number) for number in range(len(MARKUP)))
MORA = r"(?:[きしちぎじぢびぴ][やゆよ]|[キシチギジヂビピ][ヤユヨ]|[^\W\d][ゃゅょぁぃぅぇぉャュョァィゥェォ]?)[っッ]?"
KUNOJI = re.compile(rf"({MORA}{MORA})／(″?)＼")
DECOMPOSED = re.compile(r"〔([ -~]*[A-Za-z][`'^~:&,/_@][ -~]*)〕")
ACCENTS = {"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", ":": "\u0308", "_": "\u0304"}
LETTERS = {
    "AE&": "Æ", "ae&": "æ", "OE&": "Œ", "oe&": "œ", "s&": "ß", "A&": "Å", "a&": "å", "C,": "Ç", "c,": "ç",
    "O/": "Ø", "o/": "ø", "!@": "¡", "?@": "¿",
}  # fmt: skip
ACCENTED = re.compile("|".join(map(re.escape, LETTERS)) + "|[AEIOUaeiou][`'^~:_]|[Nn]~|[Yy][':]")
LONGEST_HEADING = 200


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
        text = "".join(f"{line.rstrip()}\n" for line in source.lines())
        works = [work for work in END_OF_WORK.split(text) if COLOPHON.split(work)[0].strip("\x1a\n")]
        for number, work in enumerate(works, 1):
            heading, body = _heading_and_body(work.lstrip("\n"))
            name = source.name if number == 1 else f"{source.name}:{number}"
            yield Document(name, _plain(body).strip("\n"), source.name, " ".join(_plain(heading).split()))


def _heading_and_body(work: str) -> tuple[str, str]:
    text, *colophon = COLOPHON.split(work, maxsplit=1)
    legend = LEGEND.search(text)
    if legend:
        text = text[: legend.start()] + "\n" + text[legend.end() :]
    heading, _, body = text.partition("\n\n")
    # Without a legend or a colophon this is only an excerpt, whose first lines are text like any other.
    is_whole_work = bool(legend or colophon)
    if not (is_whole_work and body) or len(heading) > LONGEST_HEADING or re.search("。」?$", heading, re.MULTILINE):
        return "", text
    return heading, body


def _plain(text: str) -> str:
    text, count = INNERMOST_NOTE.subn(_instead_of_note, text)
    while count:  # notes quote other notes
        text, count = INNERMOST_NOTE.subn(_instead_of_note, text)
    text = KUNOJI.sub(_repeated, RUBY.sub("", text))
    text = DECOMPOSED.sub(_with_accents, text)
    return text.translate(str.maketrans(STAND_INS, MARKUP))


def _instead_of_note(note: re.Match[str]) -> str:
    return _described(note[2]).translate(str.maketrans(MARKUP, STAND_INS)) if note[1] else ""


def _described(note: str) -> str:
    """The character that a note describes by its code point or its place in JIS X 0213."""
    if code := re.search(r"U\+((?!D[89A-F])[0-9A-F]{4}|[23][0-9A-F]{4})\b", note):
        return chr(int(code[1], 16))
    place = re.search(r"(?<![\d-])([12])-(\d\d?)-(\d\d?)(?![\d-])", note)
    if not place or max(int(place[2]), int(place[3])) > 94:
        return "〓"
    plane = b"\x8f" if place[1] == "2" else b""
    encoded = plane + bytes([0xA0 + int(place[2]), 0xA0 + int(place[3])])
    return encoded.decode("euc_jis_2004", "ignore") or "〓"


def _repeated(mark: re.Match[str]) -> str:
    """The mark does not say how much it repeats. Nearly always it is two morae, as in いろいろ and しみじみ."""
    again = mark[1]
    if mark[2]:
        voiced = unicodedata.normalize("NFC", again[0] + "\u3099")
        again = voiced + again[1:] if len(voiced) == 1 else again
    return mark[1] + again


def _with_accents(bracketed: re.Match[str]) -> str:
    def letter(match: re.Match[str]) -> str:
        return LETTERS.get(match[0]) or unicodedata.normalize("NFC", match[0][0] + ACCENTS[match[0][1]])

    text, count = ACCENTED.subn(letter, bracketed[1])
    return text if count else bracketed[0]


@hookimpl
def register_components() -> list[type[Component]]:
    return [Aozora]
