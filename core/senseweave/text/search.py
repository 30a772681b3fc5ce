"""Finding every occurrence of some words in a corpus."""

import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from senseweave.base.errors import first_few
from senseweave.base.feedback import log
from senseweave.base.fingerprint import digest
from senseweave.text.candidates import Candidates
from senseweave.text.corpus import Corpus, CorpusRecipe
from senseweave.text.parsing import parse_sentences
from senseweave.text.targets import Target
from senseweave.text.tokens import CONTENT_POS, AnalyzedText, Token, search_key


class Hit(NamedTuple):
    word: str
    document: int
    text: AnalyzedText
    tokens: range

    @property
    def span(self) -> tuple[int, int]:
        """Its characters."""
        return int(self.text.starts[self.tokens.start]), self.text.end(self.tokens.stop - 1)


def find_words(
    corpus: Corpus,
    targets: Mapping[str, Target],
    recipe: CorpusRecipe | None = None,
    is_settled: Callable[[Hit], bool] = lambda hit: False,
    is_wanted: Callable[[Hit], bool] = lambda hit: True,
) -> Iterator[Hit]:
    """Every occurrence, in the corpus's order. This is the one way in which any command finds a word.

    The corpus's `recipe` lends the parser its cache and workers. A hit that `is_settled` counts even as
    part of a longer word. One that is not wanted is dropped before that costly check.
    """
    candidates = Candidates(corpus, targets, recipe.cache if recipe else None)
    parsed = _second_look(corpus, targets, candidates, recipe)
    longer: Counter[str] = Counter()
    for form, document, text, position in _places(corpus, candidates.words):
        for word in candidates.words[form]:
            target, seen, first = targets[word], text, 0
            if word in candidates.doubtful.get(form, ()) and not text.is_tagged:
                around = text.sentences_around(range(position, position + 1))
                if sentence := parsed[word].get(_wording(text, around)):
                    seen, first = sentence, around.start
            if not (tokens := target.match(seen, position - first)):
                continue
            hit = Hit(word, document, text, range(position, position + len(tokens)))
            if not is_wanted(hit):
                continue
            whole = _longer_word(target, seen, tokens)
            if whole and not is_settled(hit):
                longer[whole] += 1
            else:
                yield hit
    if longer:
        commonest = first_few(word for word, _ in longer.most_common())
        log.info("%s matches are parts of longer words, and are left out: %s.", f"{longer.total():,}", commonest)


def _longer_word(target: Target, text: AnalyzedText, tokens: range) -> str:
    analyzer = target.analyzer
    with analyzer.blamed():
        if word := analyzer.longer_word(text.text, int(text.starts[tokens.start]), text.end(tokens[-1])):
            return word
        if target.is_word(text.forms[tokens.start]):
            word = analyzer.separated_word(text, tokens.start, target.language)
    return "" if (search_key(word),) in target.patterns else word


def _second_look(
    corpus: Corpus, targets: Mapping[str, Target], candidates: Candidates, recipe: CorpusRecipe | None
) -> dict[str, dict[str, AnalyzedText]]:
    """For each word, the parses of the sentences in which the index leaves it in doubt, by their wording."""
    doubts: dict[str, set[str]] = defaultdict(set)
    sentences: dict[str, AnalyzedText] = {}
    for form, _, text, position in _places(corpus, candidates.doubtful):
        for word in candidates.doubtful[form]:
            if not text.is_tagged and candidates.is_in_doubt(word, form, text, position):
                around = text.sentences_around(range(position, position + 1))
                doubts[word].add(wording := _wording(text, around))
                if wording not in sentences:
                    sentences[wording] = text.part(around)
    parsed: dict[str, dict[str, AnalyzedText]] = {word: {} for word in targets}
    if not doubts or candidates.parser is None:
        return parsed
    most = candidates.parser.max_sentences
    # Each word has a share of its own, so that what is found of it does not depend on the other words.
    chosen = {word: heapq.nsmallest(most, own, key=digest) for word, own in doubts.items()}
    wordings = sorted(set().union(*chosen.values()))
    log.info("Checking %s doubtful sentences with %s.", f"{len(wordings):,}", candidates.parser.name)
    if frequent := [f"{word} ({len(own):,})" for word, own in doubts.items() if len(own) > most]:
        log.warning(
            "Only %s doubtful sentences are checked for each of %s. Quicker rules, which err more often, judge the "
            "rest. To check all, raise the analyzer's max_sentences.",
            f"{most:,}",
            first_few(frequent),
        )
    target = next(iter(targets.values()))
    found = parse_sentences([sentences[wording] for wording in wordings], target.analyzer, target.language, recipe)
    by_wording = dict(zip(wordings, found, strict=True))
    return parsed | {word: {wording: by_wording[wording] for wording in own} for word, own in chosen.items()}


def _wording(text: AnalyzedText, sentence: range) -> str:
    return text.text[text.starts[sentence.start] : text.end(sentence[-1])]


def tokens_as_words(corpus: Corpus, tokens: Mapping[int, Iterable[int]]) -> list[Hit]:
    """The given tokens of each document, each under the commonest dictionary spelling of its lemma."""
    hits = []
    for document, text in corpus.texts(tokens).items():
        hits += [Hit(text.forms[token].lemma, document, text, range(token, token + 1)) for token in tokens[document]]
    names = commonest_spellings(Counter((hit.word, hit.text.forms[hit.tokens.start].base) for hit in hits))
    return [hit._replace(word=names[hit.word]) for hit in hits]


def lemma_counts(corpus: Corpus) -> Counter[str]:
    """How often each content lemma occurs."""
    counts: Counter[str] = Counter()
    for form, total in corpus.form_counts():
        if form.pos in CONTENT_POS:
            counts[form.lemma] += total
    return counts


def frequent_words(recipe: CorpusRecipe, min_frequency: int) -> list[str]:
    """The content words that occur this often, less names and light words, each in its commonest spelling."""
    lemmas: Counter[str] = Counter()
    spellings: Counter[tuple[str, str]] = Counter()
    for form, total in recipe.open().form_counts():
        if form.pos != "PROPN" and recipe.analyzer.is_telling(Token(*form, 0)):
            lemmas[form.lemma] += total
            # Without a tagger, the base is the word as it was written, which may be inflected.
            is_inflected = form.tag == "WORD" and form.base.casefold() != form.lemma.casefold()
            spellings[form.lemma, form.lemma if is_inflected else form.base] += 0 if is_inflected else total
    return sorted({word for lemma, word in commonest_spellings(spellings).items() if lemmas[lemma] >= min_frequency})


def commonest_spellings(spellings: Counter[tuple[str, str]]) -> dict[str, str]:
    return dict(sorted(spellings, key=lambda pair: (spellings[pair], pair)))


def _places(corpus: Corpus, forms: Iterable[int]) -> Iterator[tuple[int, int, AnalyzedText, int]]:
    """For each token that has one of these forms: that form, its document, the text, and its position there."""
    wanted = np.zeros(len(corpus.table), dtype=bool)
    wanted[list(forms)] = True
    for shard in corpus.shards_with(wanted):
        positions = np.flatnonzero(wanted.take(shard.tokens))
        places = zip(shard.document_at(positions).tolist(), positions.tolist(), strict=True)
        for document, own in itertools.groupby(places, key=lambda place: place[0]):
            text, first = shard.text(document), shard.first_token(document)
            yield from ((int(shard.tokens[position]), document, text, position - first) for _, position in own)
