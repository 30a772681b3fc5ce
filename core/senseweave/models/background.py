"""The unlabelled documents from which views learn. Nothing is read or fitted until a view asks."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from senseweave.base.arrays import Arrays, Floats, Ints, Matrix, pack_json, read_only, unpack_json, unpack_matrix
from senseweave.base.cache import Cache
from senseweave.base.fingerprint import digest
from senseweave.models.counts import Cooccurrence, Counts, count_lemmas, sampled_documents
from senseweave.models.topics import Topics, fit_lda
from senseweave.text.analyzer import analyzer_for
from senseweave.text.corpus import Corpus, CorpusRecipe
from senseweave.text.parsing import parsed_usages
from senseweave.text.raw_corpus import counted_corpus
from senseweave.text.search import lemma_counts
from senseweave.text.tokens import Form
from senseweave.text.usage import Usage

T = TypeVar("T")


@dataclass(frozen=True)
class Background:
    recipe: CorpusRecipe
    max_tokens: int
    glosses: CorpusRecipe | None = None
    """Those of a dictionary in the background's language."""

    @property
    def key(self) -> str:
        parser = self.recipe.analyzer.parser(self.language)  # what a view makes of `parsed` depends on it
        return digest(self.recipe.key, self.max_tokens, self.glosses and self.glosses.key, parser and parser.name)

    @property
    def language(self) -> str:
        return self.recipe.language

    @property
    def cache(self) -> Cache:
        return self.recipe.cache

    @property
    def corpus(self) -> Corpus:
        return self.recipe.open()

    def analyze(self, text: str, language: str | None = None) -> list[Form]:
        """The tokens of any text, in the background's language unless another is named."""
        language = language or self.language
        analyzer = self.recipe.analyzer if language == self.language else analyzer_for(language)
        spans = analyzer.sentences(text, language)
        return [form for start, end in spans for _, form in analyzer.tokens(text[start:end], language)]

    def parsed(self, usages: Sequence[Usage]) -> list[Usage]:
        """The same usages, whose sentences' tokens have `head`, `relation` and `children`."""
        return parsed_usages(usages, self.recipe)

    def tokens(self) -> Iterator[tuple[Ints, list[int]]]:
        """For each document that models are fitted on: indices into `corpus.forms`, and sentence bounds."""
        documents = self._documents()
        arrays = self.corpus.token_arrays(documents)
        return (arrays[document] for document in documents)

    def sentences(self) -> Iterator[list[Form]]:
        form = self.corpus.forms.__getitem__
        for ids, bounds in self.tokens():
            forms = list(map(form, ids.tolist()))
            yield from (forms[start:stop] for start, stop in itertools.pairwise(bounds))

    def frequencies(self) -> Counter[str]:
        """How often each lemma occurs. In a large corpus this is estimated, unless `data.full_index` is set."""

        def count() -> Arrays:
            (corpus, scale), totals = counted_corpus(self.recipe), Counter[str]()
            for form, total in corpus.form_counts():
                totals[form.lemma] += total
            return {"words": pack_json(list(totals)), "counts": (np.array(list(totals.values())) * scale).round()}

        def load() -> Counter[str]:
            arrays = self._fetch(name, count)
            return Counter(dict(zip(unpack_json(arrays["words"]), arrays["counts"].astype(int).tolist(), strict=True)))

        name = f"frequencies {self.recipe.may_estimate}"
        return self.remember(name, load)

    def commonest(self, pos: str) -> list[str]:
        """The content lemmas that occur as this part of speech, the most frequent first. It rests on the same count."""

        def rank() -> Arrays:
            corpus, _ = counted_corpus(self.recipe)
            counts = lemma_counts(corpus)
            lemmas = {form.lemma for form in corpus.forms if form.pos == pos} & counts.keys()
            return {"words": pack_json(sorted(lemmas, key=lambda lemma: (-counts[lemma], lemma)))}

        return list(unpack_json(self._fetch(f"commonest {pos} {self.recipe.may_estimate}", rank)["words"]))

    def counts(self, vocabulary: int | None = None) -> Counts:
        """Counts by document of the most frequent content lemmas, or of all."""
        if vocabulary is not None:
            return self.remember(f"counts {vocabulary}", lambda: self.counts().top(vocabulary))

        def load() -> Counts:
            arrays = self._fetch("counts", lambda: count_lemmas(self.corpus, self._documents()))
            return Counts(unpack_json(arrays["words"]), unpack_matrix(arrays))

        return self.remember("counts", load)

    def cooccurrence(self, vocabulary: int = 10_000) -> Cooccurrence:
        """Rows are the most frequent words. Columns are those, then the dictionary's words."""

        def build() -> Cooccurrence:
            rows, extra = self.counts(vocabulary), self.glosses and lemma_counts(self.glosses.open())
            return Cooccurrence(rows, self.counts().top(vocabulary, extra) if extra else rows)

        return self.remember(f"cooccurrence {vocabulary}", build)

    def lda(self, topics: int = 50, vocabulary: int = 20_000, passes: int = 2, seed: int = 0) -> Topics:
        return self._topics("lda", fit_lda, topics, vocabulary, passes, seed)

    def plsi(self, topics: int = 50, vocabulary: int = 20_000, iterations: int = 50, seed: int = 0) -> Topics:
        from senseweave.models.plsi import fit_plsi

        return self._topics("plsi", lambda *given: fit_plsi(*given)[0], topics, vocabulary, iterations, seed)

    def fitted(self, view: "Fittable") -> Arrays:
        """The result of `view.fit(self)`, computed once and kept on disk."""

        def fit() -> Arrays:
            arrays = {name: np.asarray(array) for name, array in view.fit(self).items()}
            if any(array.dtype.hasobject for array in arrays.values()):
                raise view.fault("must return arrays of numbers or strings from fit(), not of objects.")
            return arrays

        name = f"fitted {view.cache_key}"
        return self.remember(name, lambda: {k: read_only(a) for k, a in self._fetch(name, fit).items()})

    def remember(self, name: str, build: Callable[[], T]) -> T:
        """Keep something in memory between words. Put `view.cache_key` in the name."""
        return self.cache.remember(f"{self.key} {name}", build)

    def _fetch(self, name: str, build: Callable[[], Arrays]) -> Arrays:
        return self.cache.fetch("models", digest(self.key, name), build)

    def _documents(self) -> list[int]:
        return sampled_documents(self.corpus, self.max_tokens)

    def _topics(
        self, method: str, fit: Callable[[Matrix, int, int, int], Floats], topics: int, vocabulary: int, *rest: int
    ) -> Topics:
        name = f"{method} {topics} {vocabulary} {rest}"

        def load() -> Topics:
            counts = self.counts(vocabulary)
            if not counts.words:
                return Topics([], np.zeros((0, topics), dtype=np.float32))
            arrays = self._fetch(name, lambda: {"topics": fit(counts.matrix, topics, *rest)})
            return Topics(counts.words, arrays["topics"])

        return self.remember(name, load)


class Fittable(Protocol):
    """What the background needs of a view."""

    @property
    def cache_key(self) -> str: ...

    def fit(self, background: Background) -> Arrays: ...

    def fault(self, problem: str) -> Exception: ...
