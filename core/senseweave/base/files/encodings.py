"""Which encoding some bytes are in."""

import codecs
import io
import os

from senseweave.base.errors import SpecError


def detected_encoding(sample: bytes) -> str | None:
    """None for bytes that are not text."""
    import chardet

    # Any single-byte code page can decode damaged UTF-8, and would garble all of it. Reading it stops at the bad line.
    if _is_mostly_utf8(sample):
        return "utf-8"
    found = chardet.detect(
        sample,
        max_bytes=len(sample) or 1,
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=["shift_jis_2004"],  # Shift_JIS files are Windows's cp932, which has other characters
    )
    return found["encoding"]


def _is_mostly_utf8(sample: bytes) -> bool:
    text = sample.decode(errors="ignore")
    bad_bytes = len(sample) - len(text.encode())
    good_characters = len(text) - len(text.encode("ascii", "ignore"))
    return 0 < bad_bytes <= good_characters


def checked_encoding(name: str) -> str:
    """Python's name for an encoding that a user has named."""
    try:
        io.TextIOWrapper(io.BytesIO(), name)  # which also refuses codecs that are not for text
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise SpecError(f"unknown encoding '{name}'. Give a name such as utf-8, cp1252, latin2 or cp932.") from None


def readable_name(name: str | bytes) -> str:
    """A file's name as text. Archives, and the folders unpacked from them, keep the bytes of the packer's system."""
    raw = os.fsencode(name)
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode(detected_encoding(raw) or "ascii", "backslashreplace")
