"""Offsets that a file counts in another way than characters from 0 with the end exclusive."""

import bisect
import heapq
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from senseweave.base.feedback import log
from senseweave.text.records import Record
from senseweave.text.targets import split_pos

Span = tuple[int, int]
JUDGED_ROWS = 1000
# Another way of counting must mend this many spans for each one that it spoils.
LEAST_ODDS = 4
# Up to this share of a file's spans may lie outside their text. More are a fault of the whole file.
STRAY_SHARE = 0.05
EXACT, ALIKE, A_WORD, NO_WORD = 3, 2, 1, 0
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\U0003ffff]")
BOUNDS = {"": (0, 0), "with inclusive ends": (0, 1), "from 1": (-1, -1), "from 1 with inclusive ends": (-1, 0)}


class Counting(NamedTuple):
    description: str
    position: Callable[[str, int], int]
    """From an offset to the number of characters before it, or -1 where no character begins."""
    shift: Span

    def span(self, record: Record) -> Span:
        start, end = (record.start or 0) + self.shift[0], (record.end or 0) + self.shift[1]
        return (self.position(record.text, start), self.position(record.text, end)) if start >= 0 else (-1, -1)


def recounted(records: list[Record], name: str, encoding: str) -> list[Record]:
    """The records of one file, with their offsets counted as everything else expects."""
    marked = list(filter(_has_offsets, records))
    if counting := _counting([record for record in marked if record.word], encoding):
        log.warning("%s: 'start' and 'end' count %s, and are read so.", name, counting.description)
        records = [_with_span(record, counting.span(record)) if _has_offsets(record) else record for record in records]
    strays = [number for number, record in enumerate(records) if _has_offsets(record) and not _marks_text(record)]
    if 0 < len(strays) <= STRAY_SHARE * len(marked):
        places = "; ".join(records[number].place for number in strays[:3])
        log.warning("In %s usages the offsets mark no text, so the word is looked for: %s", f"{len(strays):,}", places)
        for number in strays:
            records[number] = replace(records[number], start=None, end=None)
    return records


def splits_a_word(text: str, at: int) -> bool:
    """Whether there is a letter on each side, in a script that has spaces between its words."""
    return 0 < at < len(text) and text[at - 1 : at + 1].isalpha() and not UNSPACED.search(text, at - 1, at + 1)


def _counting(records: Sequence[Record], encoding: str) -> Counting | None:
    """The way of counting that marks the words best, unless that is the expected one."""
    fits = [_fit(record, (record.start or 0, record.end or 0)) for record in records]
    if all(fit >= ALIKE for fit in fits) and 2 * fits.count(EXACT) >= len(fits):
        return None
    sample = heapq.nsmallest(JUDGED_ROWS, range(len(records)), key=lambda n: zlib.crc32(records[n].text.encode()))
    best, best_gain = None, 0
    for counting in _countings(encoding):
        changes = [_fit(records[number], counting.span(records[number])) - fits[number] for number in sample]
        mended, spoilt = sum(change > 0 for change in changes), sum(change < 0 for change in changes)
        if mended >= LEAST_ODDS * spoilt and sum(changes) > best_gain:
            best, best_gain = counting, sum(changes)
    return best


def _countings(encoding: str) -> Iterator[Counting]:
    """The simplest come first, and win ties."""
    units: dict[str, Callable[[str, int], int]] = {
        "characters": lambda text, offset: offset,
        "UTF-16 units": partial(_after_bytes, "utf-16-le", 2),
        "bytes of UTF-8": partial(_after_bytes, "utf-8", 1),
        "a line end as one character": partial(_after_rewriting, lambda text: text.replace("\r\n", "\n")),
        "a line end as two characters": partial(_after_rewriting, partial(re.sub, "\r?\n", "\r\n")),
        "a letter and its accent as one": partial(_after_rewriting, partial(unicodedata.normalize, "NFC")),
        "a letter and its accent as two": partial(_after_rewriting, partial(unicodedata.normalize, "NFD")),
    }
    if not encoding.startswith("utf"):
        units[f"bytes of {encoding}"] = partial(_after_bytes, encoding, 1)
    for unit, position in units.items():
        for bounds, shift in BOUNDS.items():
            yield Counting(f"{unit} {bounds}".strip(), position, shift)


def _after_bytes(encoding: str, width: int, text: str, offset: int) -> int:
    try:
        encoded = text.encode(encoding)
        return len(encoded[: width * offset].decode(encoding)) if width * offset <= len(encoded) else -1
    except UnicodeError:
        return -1


def _after_rewriting(rewrite: Callable[[str], str], text: str, offset: int) -> int:
    if rewrite(text) == text:
        return offset
    return bisect.bisect_right(range(len(text) + 1), offset, key=lambda size: len(rewrite(text[:size]))) - 1


def _fit(record: Record, span: Span) -> int:
    """How much the span looks like the word. This needs no analyzer, and only tells ways of counting apart."""
    (start, end), text = span, record.text
    if not 0 <= start < end <= len(text) or splits_a_word(text, start):
        return NO_WORD
    marked = unicodedata.normalize("NFC", text[start:end]).casefold()
    word = unicodedata.normalize("NFC", split_pos(record.lookup or record.word)[0]).casefold().replace("_", " ")
    if marked == word:
        return ALIKE if splits_a_word(text, end) else EXACT
    if splits_a_word(text, end) or not (marked[0].isalnum() and unicodedata.category(marked[-1])[0] in "LMN"):
        return NO_WORD
    if UNSPACED.match(marked):
        return ALIKE if marked[0] == word[:1] else NO_WORD
    return ALIKE if marked[:2] == word[:2] else A_WORD


def _has_offsets(record: Record) -> bool:
    return record.start is not None and record.end is not None


def _marks_text(record: Record) -> bool:
    start, end = record.start or 0, record.end or 0
    return 0 <= start < end <= len(record.text) and bool(record.text[start:end].strip())


def _with_span(record: Record, span: Span) -> Record:
    """A span that this counting cannot place is left as it is, for the later checks to name."""
    return replace(record, start=span[0], end=span[1]) if min(span) >= 0 else record
