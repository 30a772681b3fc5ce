"""The running text of a marked-up document, a paragraph a line."""

from collections.abc import Callable
from enum import Enum, auto

from senseweave.toolkit import Element

from .spacing import one_line

BREAK = "\0"  # which markup cannot hold


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()
    LINES = auto()
    """A block whose line breaks count."""
    ASIDE = auto()
    """Text of its own that interrupts a sentence, such as a footnote. It is put at the end."""
    SKIPPED = auto()


def running_text(root: Element, role_of: Callable[[Element], Role]) -> str:
    main: list[str] = []
    asides: list[list[str]] = []
    # A stack and not recursion, since web pages nest more deeply than Python does.
    pending: list[tuple[Element | str, list[str], bool]] = [(root, main, False)]
    while pending:
        item, pieces, keeps_lines = pending.pop()
        if isinstance(item, str):
            pieces.append(item.replace("\n", BREAK) if keeps_lines else item)
            continue
        role = role_of(item) if isinstance(item.tag, str) else Role.SKIPPED
        if role is Role.SKIPPED:
            continue
        if role is Role.ASIDE:
            pieces = []
            asides.append(pieces)
        edge = "" if role is Role.INLINE else BREAK
        content = [edge, item.text or ""]
        for child in item:
            content += [child, child.tail or ""]
        pending += [(each, pieces, keeps_lines or role is Role.LINES) for each in reversed([*content, edge])]
    paragraphs = "".join(piece for pieces in (main, *asides) for piece in pieces).split(BREAK)
    return "\n".join(filter(None, map(one_line, paragraphs)))
