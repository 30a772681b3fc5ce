from collections.abc import Sequence

from senseweave import Background, Component, NamedMatrix, Token, Usage, Vectors, View, hookimpl, param


class Association(View):
    """The sum of the context words' co-occurrence vectors (Nakanishi 2011).

    A word's vector counts the background documents that it shares with each other word.
    """

    window: int = param(50, "Tokens on each side.", ge=1)
    vocabulary: int = param(10_000, "How many of the most frequent content words have a vector.", ge=1)

    def weight(self, token: Token) -> float:
        return 1.0

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        cooccurrence = background.cooccurrence(self.vocabulary)
        bags = [usage.bag(self.window, self.weight) for usage in usages]
        return NamedMatrix(cooccurrence.sum(bags), cooccurrence.columns.words)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Association]
