"""Naming the word of usages that only mark it, as the lines of a concordance do."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace

from senseweave.base.errors import InputError, first_few
from senseweave.base.feedback import log
from senseweave.text.analysis import analyze_text
from senseweave.text.analyzer import analyzer_for
from senseweave.text.language import recognize_language
from senseweave.text.records import Record
from senseweave.text.targets import Target
from senseweave.text.tokens import AnalyzedText

CONTEXT = 100
# A hit such as "saw" joins any of this many commoner words of which it can be a form.
LEADING_WORDS = 20


def with_words(records: list[Record], language: str | None) -> list[Record]:
    """Give each record that has no word the dictionary form of the characters that it marks."""
    by_hit: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        if not record.word:
            if record.start is None or not _hit(record).strip():
                raise InputError(f"{record.place}: this usage has no word, and marks none. Add it.")
            by_hit[_hit(record)].append(record)
    if not by_hit:
        return records
    words = _words(by_hit, language or recognize_language(record.text for record in records))
    counts = Counter(words[_hit(record)] for record in records if not record.word)
    if len(counts) > 1:
        listed = first_few((f"{word} ({count:,})" for word, count in counts.most_common()), 10)
        log.warning("The hits are read as forms of %s. To group them otherwise, add a column 'word'.", listed)
    return [record if record.word else replace(record, word=words[_hit(record)]) for record in records]


def _words(by_hit: dict[str, list[Record]], language: str) -> dict[str, str]:
    analyzer = analyzer_for(language)
    analyzed: dict[str, tuple[AnalyzedText, range]] = {}
    words: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for hit, records in by_hit.items():
        record = min(records, key=lambda record: (record.text, record.start))
        pieces = record.text[: record.start][-CONTEXT:], hit, record.text[record.end :][:CONTEXT]
        before, marked, after = (unicodedata.normalize("NFC", piece) for piece in pieces)
        text = analyze_text(before + marked + after, analyzer, language)
        analyzed[hit] = text, text.tokens_in(len(before), len(before) + len(marked))
        words[hit] = _dictionary_form(*analyzed[hit]) or hit
        counts[words[hit]] += len(records)
    leading = sorted(counts, key=lambda word: (-counts[word], len(word), not word.islower(), word))[:LEADING_WORDS]
    targets = {word: Target.parse(word, analyzer, language) for word in leading}
    for hit, (text, tokens) in analyzed.items():
        words[hit] = next((word for word in leading if targets[word].locate(text, tokens)), words[hit])
    return words


def _dictionary_form(text: AnalyzedText, tokens: range) -> str:
    pieces = []
    for token in tokens:
        if token > tokens.start and text.starts[token] > text.end(token - 1):
            pieces.append(" ")
        pieces.append(text.forms[token].base)
    return "".join(pieces)


def _hit(record: Record) -> str:
    return record.text[record.start : record.end]
