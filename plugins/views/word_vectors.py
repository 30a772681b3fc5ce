from collections.abc import Sequence

import numpy as np

from senseweave import Background, Component, Usage, View, hookimpl, param
from senseweave.toolkit import CONTENT_POS, Arrays, Vectors, progress, unit_rows


class WordVectors(View):
    """The context words' skip-gram vectors, trained on the background by gensim, weighted by distance."""

    window: int = param(10, "Tokens on each side.", ge=1)
    power: float = param(1.0, "A word at distance d has weight 1 / d ** power.", ge=0, le=10)
    dimensions: int = param(100, "The length of a word vector.", ge=1, le=2000)
    epochs: int = param(3, "Passes over the background.", ge=1)
    vocabulary: int = param(30_000, "How many of the most frequent content words have a vector.", ge=1)
    seed: int = param(0, "Seeds the training.", ge=0)

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        shared = self.model_copy(update={"window": 10, "power": 1.0})  # training depends on neither
        bags = [usage.bag(self.window, lambda token: token.distance**-self.power) for usage in usages]
        return background.counts(self.vocabulary).rows(bags) @ background.fitted(shared)["vectors"]

    def fit(self, background: Background) -> Arrays:
        from gensim.models import Word2Vec

        counts = background.counts(self.vocabulary)
        if len(counts.words) < 2:
            return {"vectors": np.ones((len(counts.words), self.dimensions))}
        known = {word: word for word in counts.words}  # one string object for each word
        sentences = [
            [known[form.lemma] for form in sentence if form.pos in CONTENT_POS and form.lemma in known]
            for sentence in background.sentences()
        ]
        # More than one worker would make the result depend on timing.
        model = Word2Vec(vector_size=self.dimensions, sg=1, min_count=1, sample=1e-4, seed=self.seed, workers=1)
        model.build_vocab_from_freq(counts.frequency)
        for epoch in progress(range(self.epochs), "Training word vectors", unit="epochs"):
            start, end = np.interp([epoch, epoch + 1], [0, self.epochs], [0.05, 0.0001])
            model.train(sentences, total_examples=len(sentences), epochs=1, start_alpha=start, end_alpha=end)
        vectors = model.wv[counts.words]
        return {"vectors": unit_rows(vectors - vectors.mean(axis=0))}


@hookimpl
def register_components() -> list[type[Component]]:
    return [WordVectors]
