"""From a text with a marked part to a model's token ids."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

LONGEST_SIDE = 1500  # characters
Parts = tuple[str, str, str]


class Marked(NamedTuple):
    """A text with a marked part. None stands for the model's mask token."""

    left: str
    marked: str | None
    right: str


class Tokenizer(ABC):
    longest: int
    opening: list[int]
    closing: list[int]
    mask: str | None
    mask_id: int | None
    unknown_id: int

    @abstractmethod
    def pieces(self, texts: Sequence[Parts]) -> list[tuple[list[int], range]]:
        """For each text, its token ids with no special ones added, and the positions of its middle part."""

    @abstractmethod
    def spellings(self) -> list[str]:
        """Each token as it is written after another word: one that starts a word has a space before it."""


def overlapping(offsets: Sequence[tuple[int, int]], start: int, end: int) -> range:
    """The positions of the pieces that share a character with start:end."""
    first = sum(piece_end <= start for _, piece_end in offsets)
    stop = sum(piece_start < end for piece_start, _ in offsets)
    return range(first, stop)


def frame(special: list[int]) -> tuple[list[int], list[int]]:
    """From the ids of an empty text, those that come before any text, and those that come after."""
    return special[: len(special) // 2], special[len(special) // 2 :]


def window_start(length: int, marked: range, room: int) -> int:
    """Where a window of `room` pieces starts, to hold the marked ones as near its middle as it can."""
    centred = max(0, (marked.start + marked.stop - room) // 2)
    return min(centred, max(0, length - room), marked.start)


def encode_marked(tokenizer: Tokenizer, texts: Sequence[Marked], room: int) -> list[tuple[list[int], slice]]:
    """For each text, at most `room` token ids around the marked part, and that part's positions."""
    opening, closing = tokenizer.opening, tokenizer.closing
    room -= len(opening) + len(closing)
    mask = tokenizer.mask or ""
    parts = [
        (left[-LONGEST_SIDE:], mask if marked is None else marked, right[:LONGEST_SIDE])
        for left, marked, right in texts
    ]
    encoded = []
    for text, (ids, marked) in zip(texts, tokenizer.pieces(parts), strict=True):
        if text.marked is None and tokenizer.mask_id in ids[marked.start : marked.stop]:
            position = ids.index(tokenizer.mask_id, marked.start)
            marked = range(position, position + 1)
        if not marked:  # the tokenizer dropped the marked characters
            ids.insert(marked.start, tokenizer.unknown_id)
            marked = range(marked.start, marked.start + 1)
        skipped = window_start(len(ids), marked, room)
        shift = len(opening) - skipped
        positions = slice(marked.start + shift, min(marked.stop, skipped + room) + shift)
        encoded.append((opening + ids[skipped : skipped + room] + closing, positions))
    return encoded
