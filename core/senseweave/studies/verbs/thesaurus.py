"""Grouping the senses of several verbs by the nouns that they share."""

from collections.abc import Sequence
from typing import Any

from senseweave.models.counts import Vocabulary
from senseweave.studies.verbs.senses import VerbSenses

LEAST_COSINE = 0.15
SHOWN_NOUNS = 10


def thesaurus(verbs: Sequence[VerbSenses]) -> list[dict[str, Any]]:
    """A row for each sense. Senses in one `group` are joined by average link on their fillers' counts."""
    from senseweave.senses.estimator import MultiViewClustering  # imports scikit-learn

    senses = [
        (verb.verb, number, {n.noun: n.count**0.5 for n in nouns if n.count})
        for verb in verbs
        for number, nouns in verb.senses.items()
    ]
    bags = [bag for *_, bag in senses]
    stop = {"use": "similarity-threshold", "threshold": LEAST_COSINE}
    groups = MultiViewClustering("none", stop=stop, linkage="average").fit_predict(
        [Vocabulary(sorted(set().union(*bags))).rows(bags)]
    )
    rows = []
    for position, (verb, number, bag) in enumerate(senses):
        others = {
            noun
            for other, each in enumerate(bags)
            if other != position and groups[other] == groups[position]
            for noun in each
        }
        shared, nouns = [noun for noun in bag if noun in others], list(bag)
        row = {"group": int(groups[position]) + 1, "verb": verb, "cluster": number}
        rows.append(row | {"shared": ", ".join(shared[:SHOWN_NOUNS]), "nouns": ", ".join(nouns[:SHOWN_NOUNS])})
    return sorted(rows, key=lambda row: row["group"])
