"""Web and mail addresses, whose letters are not words of the text."""

import re

ADDRESS = re.compile(r"(?:\bhttps?://|\bwww\.)[!-~]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII)
REACH = 200


def address_around(text: str, start: int, end: int) -> str:
    near = text[max(0, start - REACH) : end + REACH]
    if "@" not in near and "://" not in near and "www." not in near:
        return ""
    found = ADDRESS.finditer(text, max(0, start - REACH), end + REACH)
    return next((match[0] for match in found if match.start() <= start and end <= match.end()), "")
