"""What stands in for documents where a corpus's files are not documents."""

import bisect
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from senseweave.base.fingerprint import digest
from senseweave.text.corpus import Corpus, CorpusRecipe, Entry
from senseweave.text.tokens import CONTENT_POS, AnalyzedText

# Counts by document say little when nearly all the text is in fewer than FEW documents, or
# in fewer than SOME that are each longer than a BOOK. No text as SHORT as a paragraph is cut.
FEW, SOME, BOOK, SHORT = 10, 100, 20_000, 60
SHORT_BYTES = 300
WANTED_PASSAGES, LONGEST_PASSAGE = 200, 400
LEAST_LINES, SAMPLED_LINES, SAMPLED_DOCUMENTS = 8, 2000, 20
PARAGRAPH = 1.5  # lines that average more sentences than this are paragraphs
# It takes this many lines to overrule the bounds of what look like real documents.
CONVINCING_LINES = 1000
# In running text, a line shares at least this many times as much with the next as with a distant one.
LEAST_COHESION = 1.3

Texts = Callable[[Iterable[int]], Mapping[int, AnalyzedText]]


def are_real_documents(entries: Sequence[Entry]) -> bool:
    """Whether none is cut. Sizes decide, since they are known before anything is analyzed."""
    return _longest_whole(entries) == math.inf


def _longest_whole(entries: Sequence[Entry]) -> float:
    sizes = np.array([entry.size for entry in entries if entry.size], dtype=float)
    if sizes.sum() ** 2 < FEW * (sizes**2).sum():
        return SHORT
    return BOOK if len(sizes) < SOME else math.inf


class Passages:
    """How one corpus's documents are cut. Those of a corpus of real documents never are."""

    def __init__(self, corpus: Corpus) -> None:
        self._longest_whole = _longest_whole(corpus.entries)
        self._size = min(LONGEST_PASSAGE, max(1, sum(entry.length for entry in corpus.entries) // WANTED_PASSAGES))

    def cuts(self, length: int) -> bool:
        return length > self._longest_whole

    def bounds(self, sentence_bounds: list[int]) -> list[int]:
        """Where a document's passages begin and end. Each is a run of whole sentences."""
        if not self.cuts(sentence_bounds[-1]):
            return [0, sentence_bounds[-1]]
        bounds = [0]
        for end in sentence_bounds[1:]:
            if end - bounds[-1] >= self._size or end == sentence_bounds[-1]:
                bounds.append(end)
        return bounds


class Surroundings:
    """The context and the document of each occurrence in a corpus. They are asked for in the corpus's order."""

    def __init__(self, corpus: Corpus, recipe: CorpusRecipe, texts: Texts) -> None:
        """`texts` gives whole documents with their tokens, which `corpus` may lack."""
        self._passages = Passages(corpus)
        stored = recipe.cache.fetch(
            "surveys", digest(recipe.key, "lines"), lambda: {"unrelated": np.array(lines_are_unrelated(corpus, texts))}
        )
        self.by_line = bool(stored["unrelated"])
        self._text: AnalyzedText | None = None
        self._bounds: list[int] = []
        self._parts: dict[range, AnalyzedText] = {}

    def of(self, text: AnalyzedText, tokens: range) -> tuple[AnalyzedText, int, AnalyzedText | None]:
        """The text that is context for these tokens, its offset in `text`, and any passage that is their document."""
        if not (self.by_line or self._passages.cuts(len(text.forms))):
            return text, 0, None
        if text is not self._text:
            self._text, self._parts = text, {}
            self._bounds = text.line_bounds() if self.by_line else self._passages.bounds(text.sentence_bounds.tolist())
        low, high = bisect.bisect_right(self._bounds, tokens.start) - 1, bisect.bisect_left(self._bounds, tokens.stop)
        around = range(self._bounds[low], self._bounds[high])
        if around not in self._parts:
            self._parts[around] = text.part(around)
        if self.by_line:
            return self._parts[around], int(text.starts[around.start]), None
        return text, 0, self._parts[around]


def lines_are_unrelated(corpus: Corpus, analyzed: Texts) -> bool:
    """Whether the documents are lists of separate sentences, in which a line is no context for the next."""
    long = [number for number, entry in enumerate(corpus.entries) if entry.size > SHORT_BYTES]
    sampled = sorted(long, key=lambda number: corpus.entries[number].digest)[:SAMPLED_DOCUMENTS]
    if 2 * sum(corpus.entries[number].size for number in long) < sum(entry.size for entry in corpus.entries):
        return False
    texts = analyzed(sampled)
    sentences = sum(len(text.sentence_bounds) - 1 for text in texts.values())
    if sentences > PARAGRAPH * sum(len(text.line_bounds()) - 1 for text in texts.values()):
        return False
    documents = [lines for lines in (_lines(texts[number]) for number in sampled) if len(lines) >= LEAST_LINES]
    if 2 * len(documents) <= len(sampled):
        return False
    lines = [line for document in documents for line in document]
    if len(lines) < CONVINCING_LINES and not Passages(corpus).cuts(max(entry.length for entry in corpus.entries)):
        return False
    spread = Counter(lemma for line in lines for lemma in line)
    weights = {lemma: math.log(len(lines) / count) for lemma, count in spread.items()}
    # fsum, since the order of a set differs between processes.
    by_chance = math.fsum(weights[lemma] * count * (count - 1) for lemma, count in spread.items())
    by_chance /= len(lines) * (len(lines) - 1)
    neighbours = [pair for document in documents for pair in itertools.pairwise(document)]
    shared = math.fsum(weights[lemma] for one, other in neighbours for lemma in one & other) / len(neighbours)
    return shared < LEAST_COHESION * by_chance


def _lines(text: AnalyzedText) -> list[set[str]]:
    spans = itertools.islice(itertools.pairwise(text.line_bounds()), SAMPLED_LINES)
    return [{form.lemma for form in text.forms[start:stop] if form.pos in CONTENT_POS} for start, stop in spans]
