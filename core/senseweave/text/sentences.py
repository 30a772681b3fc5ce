"""Sentence boundaries, and line breaks that are only there to wrap the text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

CLOSERS = "」』）】〉》”’»\"')\\]"
# It opens with one set of characters and then looks back at it, which is searched for five times as fast as branches.
BOUNDARY = re.compile(
    rf"""[\n。｡！？．.!?।؟] (?:
        (?<=\n)
      | (?<=[。｡！？]) [。｡！？]* [{CLOSERS}]*
      | (?<=．) (?<![0-9０-９].) [{CLOSERS}]*
      | (?<=[.!?।؟]) (?<![.!?].) [.!?।؟]*+ [{CLOSERS}]*+ (?=\s)
    )""",
    re.VERBOSE,
)
ABBREVIATION = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Capt|Col|Lt|Sgt|Inc|Corp|Co|Ltd|No|Fig|Figs|Vol"
    r"|vs|cf|al|pp|Jan|Feb|Aug|Sept|Oct|Nov|Dec)|(?<![\w'’])[^\W\d])$"
)
CONTINUES = re.compile(r"\s*(\S?)")
FINISHED = re.compile(rf"[.!?。．！？:][{CLOSERS}]*$|[」』]$")
BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
FINAL = frozenset(".!?。．！？:" + CLOSERS)
# Analyzers refuse or crawl on endless sentences.
LONGEST_SENTENCE = 4000
WIDEST_WRAP = 135


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in [match.end() for match in BOUNDARY.finditer(text) if _ends_sentence(match)] + [len(text)]:
        while end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            cut = max(text.rfind(mark, start, limit) for mark in " 、，") + 1 or limit
            yield start, cut
            start = cut
        if text[start:end].strip():
            yield start, end
        start = end


def _ends_sentence(match: re.Match[str]) -> bool:
    mark, text = match[0], match.string
    if mark == "\n":
        return True
    if mark[0] not in ".!?":
        # 「行く。」と言った is one sentence.
        return not (mark[-1] in CLOSERS and text.startswith(("と", "って", "の", "を", "が"), match.end()))
    following = CONTINUES.match(text, match.end())
    if following and following[1].islower():
        return False
    return not (mark == "." and ABBREVIATION.search(text, max(0, match.start() - 6), match.start()))


def unwrap(text: str) -> str:
    """Join the lines of hard-wrapped paragraphs, so that every line break left ends a sentence."""
    lines = list(map(str.rstrip, text.split("\n")))
    lengths = sorted(filter(None, map(len, lines)))
    if len(lengths) < 2 or lengths[len(lengths) * 9 // 10] > WIDEST_WRAP:
        return text
    widths = list(map(len if text.isascii() else _width, lines))
    margin = sorted(filter(None, widths))[len(lengths) * 9 // 10]
    if margin < 30:
        return text
    pieces: list[str] = []
    bare, kept = list(map(str.lstrip, lines)), lines[0]
    full = finished = 0  # the lines that reach the margin, and those of them that end a sentence
    for line, width, following, opening in zip(lines, widths, lines[1:], bare[1:], strict=False):
        gap = "\n"
        if line and following:
            is_wide = not line.isascii() and _is_wide(line[-1])
            if is_wide:
                is_full = width >= margin - 4
            else:
                is_full = width + 1 > 0.8 * margin or width + 1 + len(opening.split(maxsplit=1)[0]) > 0.8 * margin
            is_full = is_full and following.lstrip(" \t")[0] != "\u3000"
            if is_full:
                full += 1
                finished += line[-1] in FINAL and bool(FINISHED.search(line[-6:]))
            if is_full or (opening[0].islower() and not is_wide):
                gap = "" if is_wide else " "
        pieces += kept, gap
        kept = following if gap == "\n" else opening
    return text if 2 * finished >= full else "".join(pieces) + kept


@cache
def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + sum(map(_is_wide, BEYOND_ASCII.findall(line)))
