"""Whether the characters that a row marks are a form of its word."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher

from senseweave.base.feedback import log
from senseweave.data.offsets import UNSPACED, Span, splits_a_word
from senseweave.text.records import Record
from senseweave.text.targets import Target
from senseweave.text.tokens import AnalyzedText

# A span that is spelt this much like the word may be a form that the analyzer does not know.
RESEMBLANCE = 0.6
# With over this many unknown forms for each span on another word, the fault is likelier the analyzer's than the file's.
UNKNOWN_FORMS_RATIO = 20


def moved_spans(
    records: Sequence[Record], texts: Mapping[str, AnalyzedText], target: Callable[[str], Target]
) -> dict[int, Span]:
    """Better spans, by the record's position. Every span that is no known form of its word is counted in a warning."""
    moved: dict[int, Span] = {}
    doubted: list[int] = []
    for number, record in enumerate(records):
        if record.start is not None and record.end is not None:
            span, reading = (record.start, record.end), record.extra.get("reading", "")
            trusted = trusted_span(target(record.lookup or record.word), texts[record.text], span, reading)
            if trusted is None:
                doubted.append(number)
            elif trusted != span:
                moved[number] = trusted
    if len(doubted) > UNKNOWN_FORMS_RATIO * len(moved):
        moved, doubted = {}, [*moved, *doubted]
    for numbers, message in (
        (list(moved), "something other than the word, so its nearest occurrence was taken"),
        (doubted, "no form of the word that the analyzer knows, and were kept"),
    ):
        if numbers:
            shown = (records[number] for number in numbers[:3])
            places = "; ".join(f"{each.place} ('{each.text[each.start : each.end][:40]}')" for each in shown)
            log.warning("In %s usages 'start' and 'end' mark %s: %s", f"{len(numbers):,}", message, places)
    return moved


def trusted_span(target: Target, text: AnalyzedText, span: Span, reading: str = "") -> Span | None:
    """The span itself if it is a form of the word, or else the word's nearest occurrence, or None if in doubt."""
    start, end = span
    marked, word = _plain(text.text[start:end]), _plain(target.word)
    if marked and marked in (word, _plain(reading)) and not splits_a_word(text.text, start):
        return span
    tokens = text.tokens_in(start, end)
    if found := target.locate(text, tokens):
        is_cut = splits_a_word(text.text, start) or splits_a_word(text.text, end)
        holds_it = start == found[0] or start <= found[0] < found[1] <= end
        return span if holds_it and not is_cut else found
    spellings = [word, *map(_plain, filter(None, [reading, *target.spellings]))]
    lemmas = {text.forms[token].lemma for token in tokens}
    is_part_of_phrase = not lemmas.isdisjoint(re.split("[ _]", target.word.lower()))
    is_contraction = marked.startswith(("'", "’"))
    if is_part_of_phrase or is_contraction or any(_resembles(marked, spelling) for spelling in spellings):
        return None
    others = _occurrences(target, text)
    return min(others, key=lambda other: abs(other[0] - start), default=None)


def _occurrences(target: Target, text: AnalyzedText) -> list[Span]:
    found, first = [], 0
    while span := target.locate(text, range(first, len(text.forms))):
        found.append(span)
        first = max(first + 1, text.tokens_in(*span).stop)
    return found


def _resembles(marked: str, word: str) -> bool:
    if UNSPACED.match(word):
        return word in marked or marked[:1] == word[:1]
    return word in marked or SequenceMatcher(None, word, marked[: len(word) + 1]).ratio() >= RESEMBLANCE


def _plain(word: str) -> str:
    """Without what writers disagree on: case, width, stress marks, and how a compound is joined."""
    return re.sub(r"(?<=\w)[-_ \u2010\u2011](?=\w)|\u0301", "", unicodedata.normalize("NFKC", word).casefold())
