"""Turning the occurrences of words in a corpus into usages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from senseweave.base.errors import InputError, first_few, near_matches
from senseweave.base.feedback import log
from senseweave.base.sampling import Sample
from senseweave.data.gold import Annotations
from senseweave.data.settings import DataSettings
from senseweave.data.subcorpus import matching
from senseweave.text.corpus import Corpus, CorpusRecipe
from senseweave.text.passages import Surroundings
from senseweave.text.raw_corpus import RawCorpus
from senseweave.text.records import Record
from senseweave.text.search import Hit, find_words, lemma_counts, tokens_as_words
from senseweave.text.targets import Target, split_pos
from senseweave.text.usage import Usage


def corpus_usages(
    recipe: CorpusRecipe,
    raw: RawCorpus | None,
    annotations: Annotations,
    words: Sequence[str],
    data: DataSettings,
    gold_only: bool,
) -> Iterator[tuple[Record, Usage]]:
    """With `raw`, the index is only built if these words cannot be found without it. The usages are the same."""
    most, seed = data.max_usages, data.seed
    targets = {word: Target.parse(word, recipe.analyzer, recipe.language) for word in words}
    candidates = raw.candidates(targets) if raw and targets else None
    if targets and candidates is None:
        raw = None
    corpus = raw.texts if raw else recipe.open()
    chosen = None
    if data.where:
        described = [_described(corpus, annotations, document) for document in range(len(corpus.entries))]
        chosen = matching(described, data.where)
    samples = _Samples(annotations if gold_only else Annotations({}, {}), most, seed) if most else None

    def is_wanted(hit: Hit) -> bool:
        return (chosen is None or chosen[hit.document]) and (samples is None or samples.would_keep(hit))

    hits: Iterable[Hit]
    if words:
        hits = find_words(candidates or corpus, targets, recipe, lambda hit: bool(annotations.sense(hit)), is_wanted)
    elif annotations.senses:
        hits = filter(is_wanted, tokens_as_words(corpus, annotations.senses))
    else:
        raise InputError(
            "the input is a corpus, so say which words to study, with --word or data.words. "
            "If it is meant as a usage table, it needs the columns 'word' and 'text'."
        )
    kept = list(hits) if samples is None else samples.draw(hits)
    if recipe.language == "zh":
        _report_compounds(candidates or corpus, words)
    _report_absent(words, kept, recipe, raw)
    if gold_only:
        tagged = [hit for hit in kept if annotations.sense(hit)]
        if 0 < len(tagged) < len(kept):
            log.info("Only occurrences that have a gold sense are used.")
            kept = tagged
    surroundings = Surroundings(corpus, recipe, raw.analyzed if raw else corpus.texts)
    if raw:
        kept = raw.in_context(kept, surroundings.by_line)
    return _usages(corpus, _emptied(kept), annotations, surroundings, recipe.language)


class _Samples:
    """At most so many hits of each word. Those that have a gold sense are sampled apart."""

    def __init__(self, annotations: Annotations, most: int, seed: int) -> None:
        self._annotations, self._most, self._matches = annotations, most, 0
        self._samples: dict[tuple[str, bool], Sample[Hit]] = defaultdict(lambda: Sample(most, seed))

    def would_keep(self, hit: Hit) -> bool:
        self._matches += 1
        return self._sample_of(hit).would_keep(*_content(hit))

    def draw(self, hits: Iterable[Hit]) -> list[Hit]:
        for hit in hits:
            self._sample_of(hit).offer(hit, *_content(hit))
        samples = [sample.items() for sample in self._samples.values()]
        if any(len(sample) == self._most for sample in samples):
            message = "Sampling at most %s usages of each word, from %s matches in all."
            log.info(message, f"{self._most:,}", f"{self._matches:,}")
        kept = [hit for sample in samples for hit in sample]
        return sorted(kept, key=lambda hit: (hit.document, hit.tokens.start, hit.word))

    def _sample_of(self, hit: Hit) -> Sample[Hit]:
        return self._samples[hit.word, bool(self._annotations.sense(hit))]


def _content(hit: Hit) -> tuple[str, int]:
    # The number of a token in raw text depends on how much of the text has been analyzed.
    return hit.text.digest, hit.tokens.start if hit.text.is_tagged else hit.span[0]


def _usages(
    corpus: Corpus, hits: Iterable[Hit], annotations: Annotations, surroundings: Surroundings, language: str
) -> Iterator[tuple[Record, Usage]]:
    @cache  # a word may have a million usages, which share these
    def cited(document: int) -> dict[str, str]:
        return {key: value for key, value in _described(corpus, annotations, document).items() if key != "period"}

    weighted = cache(lambda sense: {sense: 1.0} if sense else {})
    for hit in hits:
        word, document, text, tokens = hit
        entry, sentence = corpus.entries[document], text.sentences_around(tokens)
        (start, end), first = hit.span, int(text.starts[sentence.start])
        context, shift, passage = surroundings.of(text, tokens)
        record = Record(
            word,
            context.text[first - shift : text.end(sentence.stop - 1) - shift],
            entry.place,
            start=start - first,
            end=end - first,
            senses=weighted(annotations.sense(hit)),
            period=entry.period,
            translation=text.translation,
            document=entry.id,
            extra=cited(document),
        )
        usage = Usage(split_pos(word)[0], language, context, start - shift, end - shift, text.translation, passage)
        yield record, usage


def _emptied(hits: list[Hit]) -> Iterator[Hit]:
    """Each is freed once it has become a usage."""
    hits.reverse()
    while hits:
        yield hits.pop()


def _described(corpus: Corpus, annotations: Annotations, document: int) -> dict[str, str]:
    entry = corpus.entries[document]
    cited = {"title": entry.title, "date": entry.date, "period": entry.period}
    return {**annotations.attributes.get(document, {}), **{key: value for key, value in cited.items() if value}}


def _report_compounds(corpus: Corpus, words: Sequence[str]) -> None:
    """Where a Chinese word ends is a matter of opinion, so say what the analyzer has taken for longer words."""
    spellings = {split_pos(word)[0] for word in words[:20]}
    longer = Counter[str]()
    for lemma, count in lemma_counts(corpus).items():
        if count and lemma not in spellings and any(spelling in lemma for spelling in spellings):
            longer[lemma] = count
    if longer:
        commonest = first_few((f"{lemma} ({count:,})" for lemma, count in longer.most_common()), 10)
        log.info("These count as words of their own, so ask for any that you want too: %s.", commonest)


def _report_absent(words: Sequence[str], hits: Sequence[Hit], recipe: CorpusRecipe, raw: RawCorpus | None) -> None:
    found = {hit.word for hit in hits}
    if not (absent := [word for word in words if word not in found]):
        return
    corpus, scale = (raw.sample, raw.scale) if raw else (recipe.open(), 1)
    counts = lemma_counts(corpus)
    messages = []
    for word in absent[:10]:
        bare = split_pos(word)[0].lower()
        spelt_so = {form.lemma for form in corpus.forms if form.surface.lower() == bare}
        common = (lemma for lemma, _ in counts.most_common(50_000))
        near = dict.fromkeys([*sorted(spelt_so & counts.keys()), *near_matches(bare, common, 5)])
        hint = first_few(f"{lemma} ({'about ' if raw else ''}{round(counts[lemma] * scale):,})" for lemma in near)
        message = f"'{word}' does not occur in the corpus, read as '{recipe.language}'."
        messages.append(f"{message} Near matches: {hint}." if near else message)
    if absent[10:]:
        messages.append(f"Nor do {first_few(absent[10:])}.")
    if not hits:
        raise InputError("\n".join(messages))
    for message in messages:
        log.warning("%s", message)
