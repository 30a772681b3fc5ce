"""Sentence boundaries, and line breaks that are only there to wrap the text."""

import re
import unicodedata
from collections.abc import Iterator

CLOSERS = "」』）】〉》”’»\"')\\]"
BOUNDARY = re.compile(
    rf"\n|[。｡！？]+[{CLOSERS}]*|(?<![0-9０-９])．[{CLOSERS}]*|(?<![.!?])[.!?।؟]++[{CLOSERS}]*+(?=\s)"
)
ABBREVIATION = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Capt|Col|Lt|Sgt|Inc|Corp|Co|Ltd|No|Fig|Figs|Vol"
    r"|vs|cf|al|pp|Jan|Feb|Aug|Sept|Oct|Nov|Dec)|(?<![\w'’])[^\W\d])$"
)
CONTINUES = re.compile(r"\s*(\S?)")
FINISHED = re.compile(rf"[.!?。．！？:][{CLOSERS}]*$|[」』]$")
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
    lines = [line.rstrip() for line in text.split("\n")]
    lengths = sorted(len(line) for line in lines if line)
    if len(lengths) < 2 or lengths[len(lengths) * 9 // 10] > WIDEST_WRAP:
        return text
    widths = [_width(line) for line in lines]
    margin = sorted(width for width in widths if width)[len(lengths) * 9 // 10]

    def runs_on(number: int) -> bool:
        line, following = lines[number], lines[number + 1].lstrip(" \t")
        if not line or not following or following[0] == "\u3000":
            return False
        if _is_wide(line[-1]):
            return widths[number] >= margin - 4
        return widths[number] + 1 + len(following.split(maxsplit=1)[0]) > 0.8 * margin

    full = [number for number in range(len(lines) - 1) if runs_on(number)]
    unfinished = sum(not FINISHED.search(lines[number][-6:]) for number in full)
    if margin < 30 or 2 * unfinished <= len(full):
        return text
    joined = set(full)
    joined.update(
        number
        for number, line in enumerate(lines[:-1])
        if line and lines[number + 1].lstrip()[:1].islower() and not _is_wide(line[-1])
    )
    pieces = []
    for number, line in enumerate(lines):
        pieces.append(line.lstrip() if number - 1 in joined else line)
        pieces.append("\n" if number not in joined else "" if _is_wide(line[-1]) else " ")
    return "".join(pieces[:-1])


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + sum(map(_is_wide, line))
