"""The report of `verbs`, and the paper's dendrogram."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

from senseweave.report.page import number, render_page, snippet
from senseweave.report.plots import colour, dendrogram
from senseweave.senses.saved import Branch
from senseweave.studies.verbs.result import VerbComparison
from senseweave.studies.verbs.senses import Noun, VerbSenses

DRAWN_NOUNS = 160
SENSE_MARKS = "●▲■◆★▼"


def verbs_page(result: VerbComparison, pictures: Sequence[bytes], thesaurus: Sequence[Mapping[str, Any]]) -> str:
    data = {
        "results": [_described(each, picture) for each, picture in zip(result.results, pictures, strict=True)],
        "scores": [{k: number(v, 3) if isinstance(v, float) else v for k, v in row.items()} for row in result.scores()],
        "thesaurus": thesaurus,
    }
    return render_page("verbs", "Verb senses", result.language, data)


def noun_dendrogram(result: VerbSenses) -> Any:
    """Colour is the cluster. A filler is marked by its gold sense, or by ○ if it has none."""
    ranked = sorted(range(len(result.nouns)), key=lambda n: (-result.nouns[n].count, not result.nouns[n].is_filler))
    drawn = sorted(ranked[:DRAWN_NOUNS], key=lambda n: (result.nouns[n].cluster, n))
    leaves = {noun: leaf for leaf, noun in enumerate(drawn)}
    branches = []
    for merge in result.tree.merges if result.tree else ():
        if merge.second in leaves and merge.first in leaves:
            branches.append(Branch(first=leaves[merge.first], second=leaves[merge.second], score=merge.score, view=""))
        elif merge.second in leaves:
            leaves[merge.first] = leaves[merge.second]
    marks = {sense: SENSE_MARKS[position % len(SENSE_MARKS)] for position, sense in enumerate(result.gold_senses)}

    def label(noun: Noun) -> str:
        return f"{noun.noun} {marks.get(noun.gold, '○')}" if noun.is_filler else noun.noun

    key = "  ".join([*(f"{mark} {sense}" for sense, mark in marks.items()), "○ other filler" if marks else "○ filler"])
    shown = f", the {DRAWN_NOUNS} commonest of {len(result.nouns):,} nouns" if len(drawn) < len(result.nouns) else ""
    nouns = [result.nouns[position] for position in drawn]
    title = f"{result.verb} ({result.case}), {result.system}{shown}\n{key}"
    return dendrogram(title, branches, list(map(label, nouns)), [colour(noun.cluster - 1) for noun in nouns])


def _described(result: VerbSenses, picture: bytes) -> dict[str, Any]:
    return {
        "title": f"{result.verb} ({result.case})",
        "system": result.system,
        "picture": base64.b64encode(picture).decode(),
        "senses": [
            {
                "nouns": [[noun.noun, noun.count, noun.is_filler] for noun in nouns],
                "examples": [
                    [snippet(each.text, each.start, each.end), each.source] for each in result.examples.get(cluster, ())
                ],
            }
            for cluster, nouns in result.senses.items()
        ],
    }
