"""Naming and recognizing languages."""

import heapq
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from senseweave.base.errors import SpecError, unknown

SEVERAL = "mul"
"""ISO 639's code for text in several languages."""
# Each language's English name, and its other codes.
ALIASES = {
    "ar": "arabic ara arb", "bg": "bulgarian bul", "bs": "bosnian bos", "ca": "catalan cat", "cs": "czech ces cze",
    "cy": "welsh cym wel", "da": "danish dan", "de": "german deu ger", "el": "greek ell gre", "en": "english eng",
    "eo": "esperanto epo", "es": "spanish spa", "et": "estonian est", "fa": "persian fas per", "fi": "finnish fin",
    "fr": "french fra fre", "ga": "irish gle", "gd": "gaelic gla", "gl": "galician glg", "gv": "manx glv",
    "he": "hebrew heb iw", "hi": "hindi hin", "hr": "croatian hrv", "hu": "hungarian hun", "hy": "armenian hye arm",
    "id": "indonesian ind in", "is": "icelandic isl ice", "it": "italian ita", "ja": "japanese jpn jp",
    "ka": "georgian kat geo", "ko": "korean kor", "la": "latin lat", "lb": "luxembourgish ltz",
    "lt": "lithuanian lit", "lv": "latvian lav", "mk": "macedonian mkd mac", "ml": "malayalam mal",
    "ms": "malay msa may", "nb": "bokmål nob", "nl": "dutch nld dut", "nn": "nynorsk nno", "no": "norwegian nor",
    "pl": "polish pol", "pt": "portuguese por", "ro": "romanian ron rum", "ru": "russian rus", "se": "sami sme",
    "sk": "slovak slk slo", "sl": "slovene slv", "sq": "albanian sqi alb", "sr": "serbian srp", "sv": "swedish swe",
    "sw": "swahili swa", "th": "thai tha", "tl": "tagalog tgl fil", "tr": "turkish tur", "uk": "ukrainian ukr",
    "zh": "chinese zho chi cmn",
}  # fmt: skip
NAMES = {alias: code for code, aliases in ALIASES.items() for alias in aliases.split()}
# The identifier mistakes the standard language for these varieties, which have no analyzer of their own.
VARIETIES = {"wuu": "zh", "yue": "zh", "pcm": "en", "arz": "ar", "ary": "ar", "hbo": "he", "ext": "es", "an": "es"}
KANA = re.compile("[ぁ-んァ-ヶ]")
CHINESE = re.compile("[的是了们們这這吗嗎，]")
HAN = "CJK"
SCRIPT_FAMILIES = {"HIRAGANA": HAN, "KATAKANA": HAN, "HALFWIDTH": HAN, "FULLWIDTH": HAN, "IDEOGRAPHIC": HAN}
# A Chinese, Japanese or Korean character says as much as several letters.
SCRIPT_WEIGHTS = {HAN: 3, "HANGUL": 3}
SAMPLED_TEXTS = 200
SAMPLED_LETTERS = 24


def language_code(name: str) -> str:
    """`ja` for ja, JA, ja-JP, jpn or Japanese."""
    code = re.split("[-_]", name.strip().lower())[0]
    code = NAMES.get(code, code)
    if not re.fullmatch("[a-z]{2,3}", code):
        names = [aliases.split()[0] for aliases in ALIASES.values()]
        raise SpecError(unknown("language", name, names) + " Any ISO 639 code, such as sv, also works.")
    return code


def recognize_language(texts: Iterable[str]) -> str:
    """Judge from a sample that does not depend on the order of the texts."""
    sample = "\n".join(heapq.nsmallest(SAMPLED_TEXTS, (text[:600] for text in texts), key=sample_order))
    if len(KANA.findall(sample)) > 0.05 * len(sample):
        return "ja"
    if sample.isascii() and len(sample) < 300:  # too short to tell, and English is likeliest
        return "en"
    return next(iter(language_scores(sample)))


def sample_order(text: str) -> tuple[int, str]:
    return zlib.crc32(text.encode(errors="replace")), text


def language_scores(text: str) -> dict[str, float]:
    """The log-likelihood of each language, best first."""
    import py3langid

    scores: dict[str, float] = {}
    for language, score in py3langid.rank(text):
        scores.setdefault(VARIETIES.get(language, language), float(score))
    return scores


def nearest_language(text: str, languages: Sequence[str]) -> str:
    """Which of these languages a sentence is in. The first wins if nothing tells them apart."""
    if len(languages) == 1:
        return languages[0]
    if script_of(text) == HAN:
        preferred = ["zh", "ja"] if CHINESE.search(text) and not KANA.search(text) else ["ja", "zh"]
        return next((language for language in preferred if language in languages), languages[0])
    alphabetic = [language for language in languages if language not in ("ja", "zh")] or languages
    if len(alphabetic) == 1:
        return alphabetic[0]
    scores = language_scores(text[:300])
    return max(alphabetic, key=lambda language: scores.get(language, float("-inf")))


def script_of(text: str) -> str:
    """The script of most of its letters, as Unicode's names begin: LATIN, CYRILLIC, or CJK for Han and kana."""
    if text.isascii():
        return "LATIN"
    scripts = list(filter(None, map(_script, text[:: 1 + len(text) // SAMPLED_LETTERS])))
    if len(set(scripts)) == 1:
        return scripts[0]
    counts = Counter(scripts)
    return max(counts, key=lambda script: counts[script] * SCRIPT_WEIGHTS.get(script, 1), default="")


@cache
def _script(character: str) -> str:
    name = re.split("[ -]", unicodedata.name(character, ""))[0] if character.isalpha() else ""
    return SCRIPT_FAMILIES.get(name, name)
