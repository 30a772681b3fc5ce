"""Describing one word's senses for a reader."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.senses import explain
from senseweave.senses.driver import Examine, Study
from senseweave.senses.layout import map_positions, tree_top
from senseweave.senses.saved import Branch, Sense
from senseweave.senses.selection import Selected
from senseweave.senses.stability import stability
from senseweave.text.usage import Usage

EXAMPLES = 3
GOOD_LENGTH = range(7, 41)  # tokens in a sentence that works as an example


@dataclass(frozen=True)
class Description:
    """Examples are positions among the usages, since a worker sees no ids."""

    labels: Ints
    senses: list[Sense]
    typical: list[list[int]]
    borderline: list[list[int]]
    typicality: Floats
    positions: Floats
    leaves: Ints
    branches: list[Branch]


class Describing(Study[Description]):
    def examiner(self, selected: Selected) -> Examine[Description]:
        return describe


def describe(runner: WordRunner, clustering: Clustering) -> Description:
    pipeline, labels, usages = clustering.pipeline, clustering.labels, runner.usages
    if pipeline.views:
        evidence = runner.evidence(pipeline)
        typicality, margin = explain.centrality(evidence.affinity(labels), labels)
        positions = map_positions(evidence.similarity)
    else:
        typicality, margin, positions = np.ones(len(usages)), np.zeros(len(usages)), np.zeros((len(usages), 2))
    is_readable = np.array([len(usage.analyzed.sentences_around(usage.span)) in GOOD_LENGTH for usage in usages])
    senses = _senses(runner, clustering)
    nearby = [{token.base for token in usage.content_words(explain.COLLOCATE_WINDOW)} for usage in usages]
    shows_collocate = np.array(
        [not near.isdisjoint(senses[label].collocates[:4]) for near, label in zip(nearby, labels, strict=True)]
    )
    merit = typicality + 0.3 * is_readable + 0.3 * shows_collocate
    typical, borderline = [], []
    for sense in range(labels.max() + 1):
        members = np.flatnonzero(labels == sense)
        typical.append(_varied(members[np.argsort(-merit[members], kind="stable")][:60].tolist(), nearby, usages))
        doubtful = members[np.argsort(margin[members], kind="stable")].tolist()
        borderline.append([usage for usage in doubtful if usage not in typical[-1]][: EXAMPLES - 1])
    leaves, branches = tree_top(clustering.tree) if clustering.tree else (labels, [])
    return Description(labels, senses, typical, borderline, typicality, positions, leaves, branches)


def _senses(runner: WordRunner, clustering: Clustering) -> list[Sense]:
    pipeline, labels = clustering.pipeline, clustering.labels
    spaces = {label: runner.space(view) for label, view in pipeline.views.items()}
    collocates = explain.collocates(runner.usages, labels, runner.background.recipe.analyzer)
    features = {label: explain.telling_features(space, labels) for label, space in spaces.items()}
    cohesion = {label: explain.cohesion(space, labels) for label, space in spaces.items()}
    stabilities = stability(runner, pipeline, labels)
    naming = [features[label] for label, view in pipeline.views.items() if view.names_senses] + [collocates]
    return [
        Sense(
            number=sense + 1,
            name=", ".join(next((each[sense][:3] for each in naming if each[sense]), [f"sense {sense + 1}"])),
            size=0,
            share=0,
            collocates=collocates[sense],
            features={label: each[sense] for label, each in features.items() if each[sense]},
            cohesion={label: gap for label, each in cohesion.items() if (gap := each[sense]) is not None},
            merges_won=dict(won.most_common()),
            stability=stabilities[sense],
        )
        for sense, won in enumerate(explain.merges_won(clustering))
    ]


def _varied(ranked: list[int], nearby: Sequence[set[str]], usages: Sequence[Usage]) -> list[int]:
    """The best few, with those last that share a document or much of their wording with one already taken."""

    def likeness(one: int, other: int) -> int:
        same_words = 3 * len(nearby[one] & nearby[other]) > len(nearby[one] | nearby[other])
        return 2 * same_words + (usages[one].analyzed.digest == usages[other].analyzed.digest)

    taken: list[int] = []
    for _ in ranked[:EXAMPLES]:
        left = (position for position in ranked if position not in taken)
        taken.append(min(left, key=lambda position: sum(likeness(position, other) for other in taken)))
    return taken
