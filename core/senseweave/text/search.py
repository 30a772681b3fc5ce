"""Finding every occurrence of some words in a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from senseweave.text.corpus import Corpus, CorpusRecipe, Shard
from senseweave.text.targets import Target
from senseweave.text.tokens import CONTENT_POS, AnalyzedText, Form, Token


class Hit(NamedTuple):
    word: str
    document: int
    text: AnalyzedText
    tokens: range


def find_words(corpus: Corpus, targets: Mapping[str, Target]) -> Iterator[Hit]:
    words_by_form = defaultdict(set)
    for word, target in targets.items():
        for pattern in target.patterns:
            for form in corpus.forms_by_key.get(pattern[0], ()):
                words_by_form[form].add(word)
    candidates = {form: sorted(words) for form, words in words_by_form.items()}
    wanted = np.zeros(len(corpus.forms), dtype=bool)
    wanted[list(candidates)] = True
    for shard in corpus.shards_with(wanted):
        for position, document, text, index in _places(shard, np.flatnonzero(wanted[shard.tokens]).tolist()):
            for word in candidates[shard.tokens[position]]:
                if length := targets[word].length_at(text.forms, index):
                    yield Hit(word, document, text, range(index, index + length))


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
    for form, total in _form_counts(corpus):
        if form.pos in CONTENT_POS:
            counts[form.lemma] += total
    return counts


def frequent_words(recipe: CorpusRecipe, min_frequency: int) -> list[str]:
    """The content words that occur this often, less names and light words, each in its commonest spelling."""
    lemmas: Counter[str] = Counter()
    spellings: Counter[tuple[str, str]] = Counter()
    for form, total in _form_counts(recipe.open()):
        if form.pos != "PROPN" and recipe.analyzer.is_telling(Token(*form, 0)):
            lemmas[form.lemma] += total
            spellings[form.lemma, form.base] += total
    return sorted({word for lemma, word in commonest_spellings(spellings).items() if lemmas[lemma] >= min_frequency})


def commonest_spellings(spellings: Counter[tuple[str, str]]) -> dict[str, str]:
    return dict(sorted(spellings, key=lambda pair: (spellings[pair], pair)))


def _form_counts(corpus: Corpus) -> Iterator[tuple[Form, int]]:
    totals = np.zeros(len(corpus.forms), dtype=np.int64)
    for shard in corpus.shards():
        totals += np.bincount(shard.tokens, minlength=len(totals))
    return zip(corpus.forms, totals.tolist(), strict=True)


def _places(shard: Shard, positions: list[int]) -> Iterator[tuple[int, int, AnalyzedText, int]]:
    """For each position in the shard: that position, its document, the text, and its index there."""
    texts: dict[int, AnalyzedText] = {}
    for position, document in zip(positions, shard.document_at(np.array(positions)).tolist(), strict=True):
        if document not in texts:
            texts[document] = shard.text(document)
        yield position, document, texts[document], position - shard.first_token(document)
