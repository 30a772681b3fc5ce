"""White space between pieces of text, which Japanese and Chinese do without."""

import re

UNSPACED = "[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff0f\uff1a-\uff20\uff5b-\uff9f\U00020000-\U0003ffff]"
NEEDLESS_SPACE = re.compile(f"(?<={UNSPACED}) (?={UNSPACED})")
WRAPPED = re.compile(rf"(?<={UNSPACED})[ \t]*\n[ \t\n]*(?={UNSPACED})")


def gap(before: str, after: str) -> str:
    """What goes between two pieces of running text."""
    is_unspaced = re.fullmatch(UNSPACED, before[-1:]) or re.fullmatch(UNSPACED, after[:1])
    return " " if before and after and not is_unspaced else ""


def one_line(text: str) -> str:
    """Text in which line breaks and runs of space mean nothing, as in HTML."""
    return " ".join(WRAPPED.sub("", text.replace("\u00ad", "")).split())
