"""Clustering one word, and describing its senses for a reader."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from senseweave.arrays import Floats, Ints
from senseweave.clustering.pipeline import Method, Pipeline
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.induction import explain
from senseweave.induction.layout import map_positions, tree_top
from senseweave.induction.saved import Branch, Sense
from senseweave.induction.stability import stability
from senseweave.models.background import Background
from senseweave.text.usage import Usage

EXAMPLES = 3
GOOD_LENGTH = range(7, 41)  # tokens in a sentence that works as an example


@dataclass(frozen=True)
class Description:
    """Examples are positions among the usages, since a worker sees no ids."""

    pipeline: Pipeline
    labels: Ints
    memberships: Floats | None
    senses: list[Sense]
    typical: list[list[int]]
    borderline: list[list[int]]
    typicality: Floats
    positions: Floats
    leaves: Ints
    branches: list[Branch]


def describe_word(method: Method, background: Background, usages: Sequence[Usage]) -> Description:
    runner = WordRunner(usages, background)
    return describe(runner, runner.cluster(method))


def describe(runner: WordRunner, clustering: Clustering, resample: bool = True) -> Description:
    pipeline, labels, usages = clustering.pipeline, clustering.labels, runner.usages
    if pipeline.views:
        evidence = runner.evidence(pipeline)
        typicality, margin = explain.centrality(evidence.affinity(labels), labels)
        positions = map_positions(evidence.similarity)
    else:
        typicality, margin, positions = np.ones(len(usages)), np.zeros(len(usages)), np.zeros((len(usages), 2))
    is_readable = np.array([len(usage.analyzed.sentences_around(usage.span)) in GOOD_LENGTH for usage in usages])
    typical, borderline = [], []
    for sense in range(labels.max() + 1):
        members = np.flatnonzero(labels == sense)
        typical.append(_varied(members[np.argsort(-(typicality + 0.3 * is_readable)[members], kind="stable")], usages))
        doubtful = members[np.argsort(margin[members], kind="stable")].tolist()
        borderline.append([usage for usage in doubtful if usage not in typical[-1]][: EXAMPLES - 1])
    leaves, branches = tree_top(clustering.tree) if clustering.tree else (labels, [])
    senses = _senses(runner, clustering, resample)
    return Description(
        pipeline, labels, clustering.memberships, senses, typical, borderline, typicality, positions, leaves, branches
    )


def _senses(runner: WordRunner, clustering: Clustering, resample: bool) -> list[Sense]:
    pipeline, labels = clustering.pipeline, clustering.labels
    spaces = {label: runner.space(view) for label, view in pipeline.views.items()}
    collocates = explain.collocates(runner.usages, labels, runner.background.recipe.analyzer)
    features = {label: explain.telling_features(space, labels) for label, space in spaces.items()}
    cohesion = {label: explain.cohesion(space, labels) for label, space in spaces.items()}
    stabilities = stability(runner, pipeline, labels) if resample else [None] * len(collocates)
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


def _varied(ranked: Ints, usages: Sequence[Usage]) -> list[int]:
    """The best few, passing over any whose wording is mostly that of one already taken."""
    taken: dict[int, set[str]] = {}
    for position in ranked[:60].tolist():
        words = {token.lemma for token in usages[position].content_words(5)}
        if len(taken) < EXAMPLES and all(len(words & other) <= len(words | other) / 3 for other in taken.values()):
            taken[position] = words
    return list(taken)
