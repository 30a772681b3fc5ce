"""Verb senses from the fillers alone, with no threshold that depends on the corpus's size."""

from collections import Counter
from typing import Any

from senseweave import Component, NounClusters, VerbMethod, hookimpl, param
from senseweave.toolkit import VerbFrames, log

MOST_NOUNS = 5000


class Fillers(VerbMethod):
    """Cluster a phrase for each filler, such as 荷物を積む, by average link in any views.

    Merging stops when clusters are no more alike than the nouns are on average. Stray nouns are absorbed.
    """

    views: list[Any] = param(["local"], "Views, written as in a spec. The target is the noun.", min_length=1)
    threshold: float = param(49.5, "The z-score at which merging stops. 50 is the mean.")
    min_size: int = param(3, "The fewest nouns that make a sense.", ge=1)
    min_share: float = param(0.0, "The least share of the nouns that makes a sense.", ge=0, le=1)

    def cluster(self, verb: VerbFrames) -> NounClusters:
        counts = Counter(filler.noun for filler in verb.focus)
        if len(counts) > MOST_NOUNS:
            log.warning("Clustering the %d commonest of %d nouns.", MOST_NOUNS, len(counts))
        nouns = sorted(counts, key=lambda noun: (-counts[noun], noun))[:MOST_NOUNS]
        spellings = Counter((filler.noun, filler.spelling) for filler in verb.focus)
        commonest = {f.noun: f for f in sorted(verb.focus, key=lambda f: (spellings[f.noun, f.spelling], f.spelling))}
        pipeline = {
            "views": {str(number): view for number, view in enumerate(self.views)},
            "normalizer": {"use": "z-score", "skip_zeros": False},
            "combiner": "mean",
            "clusterer": {"use": "agglomerative", "linkage": "average"},
            "stop": {"use": "similarity-threshold", "threshold": self.threshold},
            "refine": [{"use": "absorb-small", "min_size": self.min_size, "min_share": self.min_share}],
        }
        found = verb.cluster_phrases([commonest[noun] for noun in nouns], pipeline)
        return NounClusters(nouns, [True] * len(nouns), found.labels, found.tree)


class Classic(Fillers):
    """`fillers` with noun vectors counted from the corpus itself."""

    views: list[Any] = param(
        [{"use": "neighbour-vectors", "window": 0, "centre": 0.7}], "As in `fillers`.", min_length=1
    )


class Neural(Fillers):
    """`fillers` with each phrase read by a pretrained encoder. Needs the neural extra."""

    views: list[Any] = param(
        [{"use": "contextual", "passage_share": 0.5, "centre": 1}], "As in `fillers`.", min_length=1
    )


@hookimpl
def register_components() -> list[type[Component]]:
    return [Fillers, Classic, Neural]
