"""Analyzing only some sentences of a document. Each gets the tokens that it has in the whole."""

import bisect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from senseweave.text.analysis import AnalyzedBatch, Tokens
from senseweave.text.analyzer import Analyzer
from senseweave.text.records import Document

Span = tuple[int, int]


def sifted_batch(
    analyzer: Analyzer, language: str, may_hold: Callable[[str], bool], after: int, documents: Sequence[Document]
) -> AnalyzedBatch:
    """The sentences that `may_hold` a word, and at least `after` tokens beyond each. Other documents become empty."""
    batch = AnalyzedBatch()
    with analyzer.blamed():
        for document in documents:
            text = document.text
            spans = list(analyzer.sentences(text, language)) if may_hold(text) else []
            chosen = [number for number, (start, end) in enumerate(spans) if may_hold(text[start:end])]
            sentences = _with_margins(analyzer, language, text, spans, chosen, 0, after)
            batch.add_raw(document if chosen else replace(document, text="", translation=""), sentences)
    return batch.packed()


def excerpt_batch(
    analyzer: Analyzer, language: str, margin: int, marked: Sequence[tuple[Document, Sequence[Span]]]
) -> AnalyzedBatch:
    """The sentences that overlap the marked characters, and at least `margin` tokens on each side of them."""
    batch = AnalyzedBatch()
    with analyzer.blamed():
        for document, marks in marked:
            spans = list(analyzer.sentences(document.text, language))
            starts, ends = zip(*spans, strict=True)
            chosen = {
                n for low, high in marks for n in range(bisect.bisect(ends, low), bisect.bisect_left(starts, high))
            }
            batch.add_raw(document, _with_margins(analyzer, language, document.text, spans, chosen, margin, margin))
    return batch.packed()


def _with_margins(
    analyzer: Analyzer, language: str, text: str, spans: Sequence[Span], chosen: Iterable[int], before: int, after: int
) -> list[tuple[int, Tokens]]:
    analyzed: dict[int, Tokens] = {}

    def length(number: int) -> int:
        if number not in analyzed:
            analyzed[number] = list(analyzer.tokens(text[slice(*spans[number])], language))
        return len(analyzed[number])

    for number in chosen:
        length(number)
        for neighbours, lacking in ((range(number - 1, -1, -1), before), (range(number + 1, len(spans)), after)):
            for neighbour in neighbours:
                if lacking <= 0:
                    break
                lacking -= length(neighbour)
    return [(spans[number][0], analyzed[number]) for number in sorted(analyzed)]
