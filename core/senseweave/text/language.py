"""Naming and recognizing languages."""

import heapq
import re
import zlib
from collections.abc import Iterable

from senseweave.base.errors import SpecError, unknown

NAMES = {
    "japanese": "ja", "jp": "ja", "jpn": "ja", "english": "en", "eng": "en", "russian": "ru", "rus": "ru",
    "finnish": "fi", "german": "de", "french": "fr", "spanish": "es", "chinese": "zh", "korean": "ko",
}  # fmt: skip
KANA = re.compile("[ぁ-んァ-ヶ]")
SAMPLED_TEXTS = 200


def language_code(name: str) -> str:
    """`ja` for ja, JA, ja-JP or Japanese."""
    code = re.split("[-_]", name.strip().lower())[0]
    code = NAMES.get(code, code)
    if not re.fullmatch("[a-z]{2,3}", code):
        raise SpecError(unknown("language", name, NAMES) + " Any ISO 639 code, such as sv, also works.")
    return code


def recognize_language(texts: Iterable[str]) -> str:
    """Judge from a sample that does not depend on the order of the texts."""
    chosen = heapq.nsmallest(SAMPLED_TEXTS, (text[:600] for text in texts), key=lambda t: zlib.crc32(t.encode()))
    sample = "\n".join(chosen)
    if len(KANA.findall(sample)) > 0.05 * len(sample):
        return "ja"
    if sample.isascii() and len(sample) < 300:  # too short to tell, and English is likeliest
        return "en"
    import py3langid

    return str(py3langid.classify(sample)[0])
