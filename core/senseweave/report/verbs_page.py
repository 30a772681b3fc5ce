"""The report of `verbs`, and the paper's dendrogram."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from senseweave.clustering.tree import Tree
from senseweave.report.page import number, render_page, snippet
from senseweave.report.plots import colour, dendrogram
from senseweave.report.terminal import first_characters
from senseweave.senses.saved import Branch
from senseweave.studies.verbs.result import VerbComparison
from senseweave.studies.verbs.senses import Noun, VerbSenses
from senseweave.studies.verbs.sentences import Example

DRAWN_NOUNS = 160
SENSE_MARKS = "●▲■◆★▼"


def verbs_page(result: VerbComparison, pictures: Sequence[bytes], thesaurus: Sequence[Mapping[str, Any]]) -> str:
    sources: dict[str, int] = {}
    data = {
        "results": [_described(*pair, sources) for pair in zip(result.results, pictures, strict=True)],
        "sources": list(sources),
        "scores": [{k: number(v, 3) if isinstance(v, float) else v for k, v in row.items()} for row in result.scores()],
        "thesaurus": thesaurus,
    }
    return render_page("verbs", "Verb senses", result.language, data)


def noun_dendrogram(result: VerbSenses) -> Any:
    """Colour is the cluster. A filler is marked by its gold sense, or by ○ if it has none."""
    ranked = sorted(range(len(result.nouns)), key=lambda n: (-result.nouns[n].count, not result.nouns[n].is_filler))
    commonest = {result.nouns[position].cluster: position for position in reversed(ranked)}
    drawn = sorted({*ranked[:DRAWN_NOUNS], *commonest.values()}, key=lambda n: (result.nouns[n].cluster, n))
    branches, cut = _branches(result.tree, {n: result.nouns[n].cluster for n in drawn}) if result.tree else ([], None)
    marks = {sense: SENSE_MARKS[position % len(SENSE_MARKS)] for position, sense in enumerate(result.gold_senses)}

    def label(noun: Noun) -> str:
        return f"{noun.noun} {marks.get(noun.gold, '○')}" if noun.is_filler else noun.noun

    key = "  ".join([*(f"{mark} {sense}" for sense, mark in marks.items()), "○ other filler" if marks else "○ filler"])
    shown = f", the {len(drawn)} commonest of {len(result.nouns):,} nouns" if len(drawn) < len(result.nouns) else ""
    nouns = [result.nouns[position] for position in drawn]
    title = f"{result.verb} ({result.case}), {result.system}{shown}\n{key}"
    senses = [
        (first_characters(f"sense {cluster}: " + ", ".join(noun.noun for noun in own[:3]), 28), colour(cluster - 1))
        for cluster, own in result.senses.items()
    ]
    colours = [colour(noun.cluster - 1) for noun in nouns]
    return dendrogram(title, branches, list(map(label, nouns)), colours, senses, cut)


def _branches(tree: Tree, clusters: Mapping[int, int]) -> tuple[list[Branch], int]:
    """The merges of the drawn nouns, and how many come before the cut. Leaves are in the order of `clusters`.

    Stray nouns may be absorbed after the tree is cut. So that one line still parts the senses, the merges inside
    them come first. Then each sense stands where its closest pair does.
    """
    groups = np.full(tree.size, -1)
    groups[list(clusters)] = list(clusters.values())
    inside = tree.within(groups).merges
    roots = {cluster: noun for noun, cluster in sorted(clusters.items(), reverse=True)}
    cores = roots | {clusters[merge.first]: merge.first for merge in reversed(inside)}
    groups[:] = -1
    groups[list(cores.values())] = 0
    between = [
        merge._replace(first=roots[clusters[merge.first]], second=roots[clusters[merge.second]])
        for merge in tree.within(groups).merges
    ]
    leaves = {noun: leaf for leaf, noun in enumerate(clusters)}
    branches = [
        Branch(first=leaves[merge.first], second=leaves[merge.second], score=merge.score, view="")
        for merge in (*inside, *between)
    ]
    return branches, len(inside)


def _described(result: VerbSenses, picture: bytes, sources: dict[str, int]) -> dict[str, Any]:
    def quoted(examples: Sequence[Example]) -> list[Any]:
        return [
            [snippet(each.text, each.start, each.end), sources.setdefault(each.source, len(sources))]
            for each in examples
        ]

    return {
        "title": f"{result.verb} ({result.case})",
        "system": result.system,
        "picture": base64.b64encode(picture).decode(),
        "senses": [
            {
                "nouns": [{"noun": n.noun, "count": n.count, "sentences": quoted(n.sentences)} for n in nouns],
                "examples": quoted(result.examples.get(cluster, ())),
            }
            for cluster, nouns in result.senses.items()
        ],
    }
