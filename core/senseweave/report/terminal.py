"""Users' text, fitted to a terminal or a line."""

import re


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def first_characters(text: str, count: int) -> str:
    return f"{text[:count]}…" if len(text) > count else text


def last_characters(text: str, count: int) -> str:
    return f"…{text[-count:]}" if len(text) > count else text
