from collections import defaultdict
from collections.abc import Sequence

from senseweave import Background, Component, Token, Usage, View, hookimpl, param
from senseweave.toolkit import Vectors


class Syntactic(View):
    """The target's head and dependents, each with its relation. It needs a parsed corpus or a spaCy pipeline.

    A word is also seen through a preposition, whichever of the two the parse makes the head.
    """

    relation_weight: float = param(0.5, "The weight of a relation, whatever word has it.", ge=0)
    word_weight: float = param(0.5, "The weight of a word, whatever its relation. Both together weigh 1.", ge=0)

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        return [self._features(usage) for usage in background.parsed(usages)]

    def _features(self, usage: Usage) -> dict[str, float]:
        target, bag = usage.target, defaultdict[str, float](float)
        for relation, token in [*_above(usage, target), *_below(usage, target)]:
            bag[f"{relation} {token.lemma}"] += 1
            bag[f"{relation} *"] += self.relation_weight
            if token.is_content:
                bag[token.lemma] += self.word_weight
        return bag


def _above(usage: Usage, target: Token) -> list[tuple[str, Token]]:
    if target.head is None:
        return []
    head = usage.token(target.head)
    links = [(f"{target.relation} of", head)]
    if head.pos == "ADP" and head.head:
        links.append((f"{head.lemma} of", usage.token(head.head)))
    return links


def _below(usage: Usage, target: Token) -> list[tuple[str, Token]]:
    links = []
    for child in map(usage.token, target.children):
        if child.pos != "PUNCT":
            links.append((child.relation, child))
        for grandchild in map(usage.token, child.children):
            if child.pos == "ADP" and grandchild.is_content:
                links.append((child.lemma, grandchild))
            elif grandchild.relation == "case":
                links.append((grandchild.lemma, child))
    return links


@hookimpl
def register_components() -> list[type[Component]]:
    return [Syntactic]
