"""The same systems on several data sets."""

import math
from collections.abc import Mapping

from senseweave.scoring.board import Board, WordScores
from senseweave.scoring.standings import Standings, untested_row
from senseweave.studies.experiment.comparison import Comparison

ALL = "all"


def overall_standings(comparisons: Mapping[str, Comparison], baseline: str) -> Standings:
    """Of the systems and metrics that every data set has."""
    every = list(comparisons.values())
    systems = [name for name in every[0].evaluated if all(name in each.evaluated for each in every)]
    metrics = [name for name in every[0].metrics if all(name in each.metrics for each in every)]
    sets = []
    for each in every:
        rows = [list(each.evaluated).index(name) for name in systems]
        columns = [list(each.metrics).index(name) for name in metrics]
        sets.append(WordScores(each.word_scores[rows][:, columns], each.weights))
    directions = {name: every[0].metrics[name].direction for name in metrics}
    board, kinds = Board(systems, directions, sets), every[0].standings.kinds
    tested = [row | {"kind": kinds[row["system"]]} for row in board.against(baseline)]
    words = sum(len(each.dataset.words) for each in every)
    caption = f"Means over {len(every)} data sets, which count alike and have {words:,} words in all."
    return Standings(tested, board.pairs(), directions, baseline, caption)


def by_data_set(standings: Mapping[str, Standings], metric: str) -> Standings:
    """One metric, with a column for each data set and then for all of them. `standings` has the latter last."""
    overall = standings[ALL]
    kinds = {system: kind for each in standings.values() for system, kind in each.kinds.items()}
    columns = {name: (each, metric) for name, each in standings.items()}
    if metric != "clusters":
        columns["clusters"] = overall, "clusters"
    rows = []
    for system, kind in kinds.items():
        for name, (each, shown) in columns.items():
            row = (
                each.row(system, shown)
                if system in each.kinds
                else untested_row(system, shown, each.baseline, math.nan)
            )
            rows.append(row | {"metric": name, "kind": kind})
    directions = {name: each.directions[shown] for name, (each, shown) in columns.items()}
    caption = f"Scores are {metric}. Over {ALL} data sets, each counts alike, and the tests span all their words."
    for name, each in standings.items():
        if name != ALL and each.lacks_words and not overall.lacks_words:
            caption += f" On its own, {name} has too few words for any difference to reach significance."
    return Standings(rows, [], directions, overall.baseline, caption)
