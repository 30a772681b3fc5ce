from collections.abc import Sequence

from senseweave import Background, Component, NamedMatrix, Usage, View, hookimpl, param
from senseweave.toolkit import Vectors, Vocabulary


class Context(View):
    """The content words near the target, and words that share an LDA topic with one (Nakanishi 2011)."""

    window: int = param(50, "Tokens on each side.", ge=1)
    related_weight: float = param(0.5, "The weight of a word that only shares a topic with a context word.", ge=0, le=1)
    topics: int = param(50, "LDA topics.", ge=1, le=2000)
    topic_words: int = param(300, "How many of a topic's most probable words stand for it.", ge=1)
    vocabulary: int = param(20_000, "LDA is fitted on this many of the most frequent content words.", ge=1)
    passes: int = param(2, "Passes of LDA over the background.", ge=1)
    seed: int = param(0, "Seeds LDA.", ge=0)

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        def topic_sets() -> list[dict[str, float]]:
            model = background.lda(self.topics, self.vocabulary, self.passes, self.seed)
            return [dict.fromkeys(words, 1.0) for words in model.top_words(self.topic_words)]

        topics = background.remember(self.cache_key, topic_sets)
        contexts = [{token.lemma: 1.0 for token in usage.content_words(self.window)} for usage in usages]
        features = Vocabulary(sorted(set().union(*topics, *contexts)))
        present, in_topic = features.rows(contexts), features.rows(topics)
        related = (present @ in_topic.T @ in_topic).sign()
        return NamedMatrix(present.maximum(self.related_weight * related), features.words)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Context]
