from collections.abc import Sequence

from senseweave import Background, Component, NamedMatrix, Usage, View, hookimpl, param
from senseweave.toolkit import Vectors


class Topic(View):
    """P(topic given the usage's document) under PLSI, folded in by EM (Nakanishi 2011)."""

    topics: int = param(50, "PLSI topics.", ge=1, le=2000)
    vocabulary: int = param(20_000, "PLSI is fitted on this many of the most frequent content words.", ge=1)
    iterations: int = param(50, "Steps of EM, for fitting and for folding in.", ge=1)
    seed: int = param(0, "Seeds PLSI.", ge=0)

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        model = background.plsi(self.topics, self.vocabulary, self.iterations, self.seed)
        mixtures = model.fold_in([usage.document for usage in usages], self.iterations)
        tops = background.remember(self.cache_key, lambda: model.top_words(3))
        return NamedMatrix(mixtures, ["topic: " + " ".join(words) for words in tops])


@hookimpl
def register_components() -> list[type[Component]]:
    return [Topic]
