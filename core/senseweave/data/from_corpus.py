"""Turning the occurrences of words in a corpus into usages."""

import hashlib
import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from senseweave.components.inputs import Analyzer
from senseweave.errors import InputError, first_few, near_matches
from senseweave.feedback import log
from senseweave.text.corpus import Corpus, CorpusRecipe
from senseweave.text.records import Record
from senseweave.text.search import Hit, find_tagged, find_words, lemma_counts
from senseweave.text.targets import Target, split_pos
from senseweave.text.usage import Usage


def corpus_usages(
    recipe: CorpusRecipe, words: Sequence[str], gold_only: bool, most: int | None, seed: int
) -> Iterator[tuple[Record, Usage]]:
    corpus = recipe.open()
    if words:
        hits = find_words(corpus, {word: Target.parse(word, recipe.analyzer, recipe.language) for word in words})
        kept = _sampled(_whole_words(hits, recipe.analyzer), gold_only, most, seed)
        _report_absent(corpus, words, kept, recipe)
    elif not (kept := _sampled(find_tagged(corpus), gold_only, most, seed)):
        raise InputError(
            "the input is a corpus, so say which words to study, with --word or data.words. "
            "If it is meant as a usage table, it needs the columns 'word' and 'text'."
        )
    if gold_only and (tagged := [hit for hit in kept if hit.sense]) and len(tagged) < len(kept):
        log.info("Only occurrences that have a gold sense are used.")
        kept = tagged
    return _usages(corpus, kept, recipe.language)


def _whole_words(hits: Iterable[Hit], analyzer: Analyzer) -> Iterator[Hit]:
    longer: Counter[str] = Counter()
    for hit in hits:
        start, end = int(hit.text.starts[hit.tokens.start]), hit.text.end(hit.tokens.stop - 1)
        with analyzer.blamed():
            word = "" if hit.sense else analyzer.longer_word(hit.text.text, start, end)
        if word:
            longer[word] += 1
        else:
            yield hit
    if longer:
        commonest = first_few(word for word, _ in longer.most_common())
        log.info("%s matches are parts of longer words, and are left out: %s.", f"{longer.total():,}", commonest)


def _sampled(hits: Iterable[Hit], tagged_apart: bool, most: int | None, seed: int) -> list[Hit]:
    """At most so many hits of each word, drawn by content while they stream past."""
    if most is None:
        return list(hits)
    heaps: dict[tuple[str, bool], list[tuple[bytes, int, Hit]]] = defaultdict(list)
    total = 0
    for total, hit in enumerate(hits, 1):
        lot = hashlib.blake2b(f"{seed} {hit.text.digest} {hit.tokens.start}".encode(), digest_size=8).digest()
        heap = heaps[hit.word, tagged_apart and bool(hit.sense)]
        (heapq.heappush if len(heap) < most else heapq.heappushpop)(heap, (lot, total, hit))
    kept = sorted((entry for heap in heaps.values() for entry in heap), key=lambda entry: entry[1])
    if len(kept) < total:
        log.info("Sampling at most %s usages of each word, from %s in all.", f"{most:,}", f"{total:,}")
    return [hit for _, _, hit in kept]


def _usages(corpus: Corpus, hits: Iterable[Hit], language: str) -> Iterator[tuple[Record, Usage]]:
    @cache  # a word may have a million usages, which share these
    def cited(document: int) -> dict[str, str]:
        entry = corpus.entries[document]
        return {key: value for key, value in (("title", entry.title), ("date", entry.date)) if value}

    gold = cache(lambda sense: {sense: 1.0} if sense else {})
    for word, document, text, tokens, sense in hits:
        entry, sentence = corpus.entries[document], text.sentences_around(tokens)
        start, end, first = int(text.starts[tokens.start]), text.end(tokens.stop - 1), int(text.starts[sentence.start])
        record = Record(
            word,
            text.text[first : text.end(sentence.stop - 1)],
            entry.place,
            start=start - first,
            end=end - first,
            senses=gold(sense),
            period=entry.period,
            translation=text.translation,
            document=entry.id,
            extra=cited(document),
        )
        yield record, Usage(split_pos(word)[0], language, text, start, end, text.translation)


def _report_absent(corpus: Corpus, words: Sequence[str], hits: Sequence[Hit], recipe: CorpusRecipe) -> None:
    found = {hit.word for hit in hits}
    if not (absent := [word for word in words if word not in found]):
        return
    counts = lemma_counts(corpus)
    messages = []
    for word in absent[:10]:
        bare = split_pos(word)[0].lower()
        spelt_so = {form.lemma for form in corpus.forms if form.surface.lower() == bare}
        common = (lemma for lemma, _ in counts.most_common(50_000))
        near = dict.fromkeys([*sorted(spelt_so & counts.keys()), *near_matches(bare, common, 5)])
        hint = first_few(f"{lemma} ({counts[lemma]:,})" for lemma in near)
        messages.append(
            f"'{word}' does not occur in the corpus, read as '{recipe.language}'."
            + f" Near matches: {hint}." * bool(near)
        )
    if absent[10:]:
        messages.append(f"Nor do {first_few(absent[10:])}.")
    if not hits:
        raise InputError("\n".join(messages))
    for message in messages:
        log.warning("%s", message)
