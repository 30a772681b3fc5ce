"""Describing one word's senses for a reader."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.clustering.pipeline import Pipeline
from senseweave.clustering.runner import Clustering, WordRunner
from senseweave.senses import explain
from senseweave.senses.driver import Examine, Study
from senseweave.senses.examples import EXAMPLES, readability, varied
from senseweave.senses.frequencies import frequencies
from senseweave.senses.groups import Grouping
from senseweave.senses.layout import map_positions
from senseweave.senses.marks import word_class
from senseweave.senses.naming import Collocations, group_name, sense_name
from senseweave.senses.relations import related_words
from senseweave.senses.saved import Branch, Sense, Subsense
from senseweave.senses.selection import Selected
from senseweave.senses.sketch import NEARBY
from senseweave.senses.stability import stability
from senseweave.senses.tree_top import tree_top
from senseweave.text.search import commonest_spellings
from senseweave.text.usage import Usage

USAGES_FOR_SYNONYMS = 8
WITHOUT_COLLOCATE = 0.7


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
    merits: list[float]
    collocations: list[list[tuple[str, str]]]
    """Each usage's relations, and the words that stand in them."""
    frequencies: dict[str, int]
    """Of those words, in the background."""
    own_frequency: int
    rivals: Ints
    nearby: list[dict[str, int]]


class Describing(Study[Description]):
    takes_groups = True

    def examiner(self, selected: Selected) -> Examine[Description]:
        return describe


def describe(runner: WordRunner, clustering: Clustering) -> Description:
    grouping, usages = Grouping.of(clustering), runner.usages
    pipeline, labels, similarity = grouping.pipeline, grouping.labels, None
    if pipeline.views:
        evidence = runner.evidence(pipeline)
        affinity = evidence.affinity(labels)
        typicality, margin = explain.centrality(affinity, labels)
        rivals = explain.rivals(affinity, labels, [group.kind == "sense" for group in grouping.groups])
        similarity, positions = evidence.similarity, map_positions(evidence.similarity)
    else:
        typicality, margin, positions = np.ones(len(usages)), np.zeros(len(usages)), np.zeros((len(usages), 2))
        rivals = np.zeros(len(usages), dtype=np.intp)
    analyzer, counted = runner.background.recipe.analyzer, frequencies(runner.background)
    collocations = Collocations(usages, [related_words(usage, analyzer) for usage in usages], counted)
    members = [np.flatnonzero(labels == group).tolist() for group in range(len(grouping.groups))]
    merits = _merits(collocations, members, typicality)
    typical = [varied(rows, merits, usages) for rows in members]
    borderline = [
        sorted(set(rows) - set(examples), key=lambda row: (margin[row], row))[: EXAMPLES - 1]
        for rows, examples in zip(members, typical, strict=True)
    ]
    central = [sorted(rows, key=lambda row: -typicality[row]) for rows in members]
    lemmas, shown_as = explain.nearby_words(usages, analyzer)
    nearby = [{shown_as[lemma]: distance for lemma, distance in own.items()} for own in lemmas]
    senses = _senses(runner, grouping, collocations, central, explain.collocates(nearby, labels))
    leaves, branches = tree_top(grouping, similarity)
    spelt, word_counts = _spelt(collocations, {word for sense in senses for word in sense.collocates})
    # Any word that recurs may come to tell a sense once its usages are edited.
    recurring = Counter(lemma for own in lemmas for lemma in own)
    word_counts = {shown_as[lemma]: counted.counts[lemma] for lemma in recurring if recurring[lemma] > 1} | word_counts
    own_frequency = counted.counts[usages[0].target.lemma]
    return Description(
        labels,
        senses,
        typical,
        borderline,
        typicality,
        positions,
        leaves,
        branches,
        merits,
        spelt,
        word_counts,
        own_frequency,
        rivals,
        nearby,
    )


def _merits(collocations: Collocations, members: Sequence[Sequence[int]], typicality: Floats) -> list[float]:
    """A good example reads well, lies near the middle of its sense, and shows a typical collocate."""
    showing = {row for rows in members for lines in collocations.typical(rows).values() for row in lines}
    merits = []
    for row, usage in enumerate(collocations.usages):
        merit = readability(usage, collocations.frequencies) * (0.5 + 0.5 * float(typicality[row]))
        merits.append(float(f"{merit if row in showing else merit * WITHOUT_COLLOCATE:.3g}"))
    return merits


def _senses(
    runner: WordRunner,
    grouping: Grouping,
    collocations: Collocations,
    central: Sequence[Sequence[int]],
    collocates: Sequence[list[str]],
) -> list[Sense]:
    """`central` has each group's rows, the most typical first. Sizes are filled in later."""
    pipeline, labels = grouping.pipeline, grouping.labels
    spaces = {label: runner.space(view) for label, view in pipeline.views.items()}
    features = {label: explain.telling_features(space, labels) for label, space in spaces.items()}
    cohesion = {label: explain.cohesion(space, labels) for label, space in spaces.items()}
    stabilities, merges_won = stability(runner, grouping), explain.merges_won(grouping)
    naming = [features[label] for label, view in pipeline.views.items() if view.names_senses]
    senses = []
    for number, (group, rows) in enumerate(zip(grouping.groups, central, strict=True)):
        name, synonyms, patterns = group_name(group), [], []
        if group.kind == "sense":
            synonyms = _near_synonyms(runner, pipeline, rows) or next((own[number][:5] for own in naming), [])
            patterns = collocations.patterns(rows)
            name = sense_name(synonyms, patterns, collocates[number]) or f"sense {number + 1}"
        classes = Counter(word_class(runner.usages[row]) for row in rows)
        senses.append(
            Sense(
                number=number + 1,
                name=name,
                size=0,
                share=0,
                kind=group.kind,
                pos="PROPN" if group.kind == "name" else max(sorted(classes), key=classes.__getitem__),
                synonyms=synonyms,
                pattern=patterns[0] if patterns else "",
                subsenses=_subsenses(runner, grouping, collocations, rows),
                collocates=collocates[number],
                features={label: each[number] for label, each in features.items() if each[number]},
                cohesion={label: gap for label, each in cohesion.items() if (gap := each[number]) is not None},
                merges_won=dict(merges_won[number].most_common()),
                stability=stabilities[number],
            )
        )
    return senses


def _subsenses(
    runner: WordRunner, grouping: Grouping, collocations: Collocations, rows: Sequence[int]
) -> list[Subsense]:
    found = []
    for number in sorted({grouping.subsenses[row] for row in rows} - {0}):
        own = [row for row in rows if grouping.subsenses[row] == number]
        name = sense_name(_near_synonyms(runner, grouping.pipeline, own)[:2], collocations.patterns(own), [])
        found.append(Subsense(number=number, name=name or f"subsense {number}", size=0))
    return found


def _near_synonyms(runner: WordRunner, pipeline: Pipeline, rows: Sequence[int]) -> list[str]:
    """From usages spread over the more typical half, since the very most typical tend to share one wording."""
    step = max(1, len(rows) // (2 * USAGES_FOR_SYNONYMS))
    usages = [runner.usages[row] for row in rows[::step][:USAGES_FOR_SYNONYMS]]
    for view in pipeline.views.values():
        with view.blamed():
            if synonyms := view.near_synonyms(usages, runner.background):
                return [str(word) for word in synonyms]
    return []


def _spelt(collocations: Collocations, telling: set[str]) -> tuple[list[list[tuple[str, str]]], dict[str, int]]:
    """Each usage's collocations and nearby telling words in their commonest spelling, and those words' frequencies."""
    lemmas: list[list[tuple[str, str]]] = []
    spellings: Counter[tuple[str, str]] = Counter()
    for usage, own in zip(collocations.usages, collocations.by_row, strict=True):
        near = _nearby(usage)
        spellings.update((lemma, usage.analyzed.forms[token].base) for (_, lemma), token in own.items())
        spellings.update(near.items())
        lemmas.append([*own, *((NEARBY, lemma) for lemma in near)])
    shown_as = commonest_spellings(spellings)
    telling_lemmas = {lemma for lemma, spelling in spellings if spelling in telling}
    spelt = []
    counts: dict[str, int] = {}
    for pairs in lemmas:
        kept = [(relation, lemma) for relation, lemma in pairs if relation != NEARBY or lemma in telling_lemmas]
        spelt.append(sorted({(relation, shown_as[lemma]) for relation, lemma in kept}))
        counts |= {shown_as[lemma]: collocations.frequencies.counts[lemma] for _, lemma in kept}
    return spelt, counts


def _nearby(usage: Usage) -> dict[str, str]:
    near = (token for token in usage.sentence if token.distance <= explain.COLLOCATE_WINDOW and token.is_content)
    return {token.lemma: token.base for token in near}
