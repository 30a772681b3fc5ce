"""From a text with a marked part to a model's token ids."""

from collections.abc import Sequence
from typing import Any, NamedTuple

LONGEST_SIDE = 1500  # characters


class Marked(NamedTuple):
    """A text with a marked part. None stands for the model's mask token."""

    left: str
    marked: str | None
    right: str


def overlapping(offsets: Sequence[tuple[int, int]], start: int, end: int) -> range:
    """The positions of the pieces that share a character with start:end."""
    first = sum(piece_end <= start for _, piece_end in offsets)
    stop = sum(piece_start < end for piece_start, _ in offsets)
    return range(first, stop)


def frame(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The special tokens that come before a text, and those that come after."""
    special = tokenizer("").input_ids
    return special[: len(special) // 2], special[len(special) // 2 :]


def window_start(length: int, marked: range, room: int) -> int:
    """Where a window of `room` pieces starts, to hold the marked ones as near its middle as it can."""
    centred = max(0, (marked.start + marked.stop - room) // 2)
    return min(centred, max(0, length - room), marked.start)


def encode_marked(tokenizer: Any, texts: Sequence[Marked], room: int) -> list[tuple[list[int], slice]]:
    """For each text, at most `room` token ids around the marked part, and that part's positions."""
    opening, closing = frame(tokenizer)
    room -= len(opening) + len(closing)
    encoded = []
    for text, (ids, marked) in zip(texts, _pieces(tokenizer, texts), strict=True):
        if text.marked is None and tokenizer.mask_token_id in ids[marked.start : marked.stop]:
            mask = ids.index(tokenizer.mask_token_id, marked.start)
            marked = range(mask, mask + 1)
        if not marked:  # the tokenizer dropped the marked characters
            ids.insert(marked.start, tokenizer.unk_token_id or 0)
            marked = range(marked.start, marked.start + 1)
        skipped = window_start(len(ids), marked, room)
        shift = len(opening) - skipped
        positions = slice(marked.start + shift, min(marked.stop, skipped + room) + shift)
        encoded.append((opening + ids[skipped : skipped + room] + closing, positions))
    return encoded


def _pieces(tokenizer: Any, texts: Sequence[Marked]) -> list[tuple[list[int], range]]:
    parts = []
    for left, marked, right in texts:
        parts.append((left[-LONGEST_SIDE:], tokenizer.mask_token if marked is None else marked, right[:LONGEST_SIDE]))
    found = []
    if tokenizer.is_fast:
        whole = ["".join(each) for each in parts]
        batch = tokenizer(whole, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        for (left, marked, _), ids, offsets in zip(parts, batch.input_ids, batch.offset_mapping, strict=True):
            found.append((ids, overlapping(offsets, len(left), len(left) + len(marked))))
    else:
        for each in parts:
            before, inside, after = (tokenizer.encode(part, add_special_tokens=False) for part in each)
            found.append((before + inside + after, range(len(before), len(before) + len(inside))))
    return found
