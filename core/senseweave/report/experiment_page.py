"""The data behind an experiment's report."""

from collections.abc import Mapping
from typing import Any

from senseweave.report.page import number, render_page, snippet
from senseweave.report.score_plots import Grid
from senseweave.report.score_tables import caption, digits
from senseweave.scoring.standings import Standings, is_significant
from senseweave.studies.experiment.comparison import Comparison

SHOWN_USAGES = 300


def experiment_page(experiment: Comparison, grids: list[Grid], spec: str) -> str:
    metrics = list(experiment.metrics)
    data = _standings(experiment.standings) | {
        "systems": list(experiment.evaluated),
        "perPos": [row | {name: number(row[name], digits(name)) for name in metrics} for row in experiment.per_pos],
        "heatMaps": grids,
        "contributions": [row for row in experiment.contributions if row["scope"] != "word"],
        "words": [_word(experiment, position) for position in range(len(experiment.dataset.words))],
        "spec": spec,
    }
    return render_page("experiment", "Comparison of systems", experiment.dataset.language, data)


def suite_page(overall: Standings, sets: Mapping[str, Standings], grids: list[Grid], spec: str) -> str:
    by_set = {name: _rows(each) for name, each in sets.items()}
    data = _standings(overall) | {"sets": list(by_set.items()), "heatMaps": grids, "spec": spec}
    return render_page("suite", "Comparison across data sets", "en", data)


def _standings(standings: Standings) -> dict[str, Any]:
    metrics = [
        {
            "name": metric,
            "direction": direction,
            "digits": digits(metric),
            "ranked": standings.ranked(metric),
            "beaten": [standings.beaten(system, metric) for system in standings.ranked(metric)],
        }
        for metric, direction in standings.directions.items()
    ]
    return {
        "metrics": metrics,
        "firstMetric": standings.metric(),
        "baseline": standings.baseline,
        "caption": caption(standings),
        "comparisons": _rows(standings),
    }


def _rows(standings: Standings) -> list[dict[str, Any]]:
    """Figures are rounded here, once, to the digits that the page shows."""
    rows = []
    for row in standings.comparisons:
        scores = ("score", "low", "high", "difference", "published")
        rows.append(
            {name: row[name] for name in ("system", "metric", "kind", "wins", "losses")}
            | {name: number(row.get(name), digits(row["metric"])) for name in scores}
            | {"p": number(row["p-holm"], 3), "significant": is_significant(row)}
        )
    return rows


def _word(experiment: Comparison, position: int) -> dict[str, Any]:
    word = experiment.dataset.words[position]
    shown = word.sample(SHOWN_USAGES, 0)
    return {
        "name": word.name,
        "pos": word.pos,
        "size": len(word.usages),
        "lines": [snippet(word.usages[u].text, word.usages[u].start, word.usages[u].end) for u in shown],
        "gold": [word.records[u].sense for u in shown],
        # The page subtracts these, so they keep far more digits than it shows.
        "scores": [[number(score, 10) for score in row] for row in experiment.word_scores[..., position].tolist()],
        "labels": [each.outcomes[position].labels[shown].tolist() for each in experiment.evaluated.values()],
    }
