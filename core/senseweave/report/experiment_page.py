"""The data behind an experiment's report."""

from typing import Any

from senseweave.base.fingerprint import digest
from senseweave.clustering.pipeline import Pipeline
from senseweave.report.page import number, render_page, snippet
from senseweave.report.score_tables import caption, is_significant
from senseweave.spec.writing import as_yaml
from senseweave.studies.experiment.comparison import Comparison

SHOWN_USAGES = 300


def experiment_page(experiment: Comparison) -> str:
    metrics = list(experiment.metrics)
    data = {
        "systems": list(experiment.systems),
        "metrics": metrics,
        "firstMetric": next((name for name in ("ari", "v-measure") if name in metrics), metrics[0]),
        "lowerIsBetter": [name for name, metric in experiment.metrics.items() if not metric.higher_is_better],
        "baseline": experiment.compare.baseline,
        "caption": caption(experiment),
        "comparisons": [_rounded(row) | {"significant": is_significant(row)} for row in experiment.comparisons],
        "perPos": list(map(_rounded, experiment.per_pos)),
        "heatMaps": _heat_maps(experiment),
        "contributions": [row for row in experiment.contributions if row["scope"] != "word"],
        "words": [_word(experiment, position) for position in range(len(experiment.dataset.words))],
        "spec": as_yaml(experiment.resolved_spec),
    }
    return render_page("experiment", "Comparison of systems", experiment.dataset.language, data)


def _rounded(row: dict[str, Any]) -> dict[str, Any]:
    return {key: number(value) if isinstance(value, float) else value for key, value in row.items()}


def _word(experiment: Comparison, position: int) -> dict[str, Any]:
    word = experiment.dataset.words[position]
    shown = word.sample(SHOWN_USAGES, 0)
    return {
        "name": word.name,
        "pos": word.pos,
        "size": len(word.usages),
        "lines": [snippet(word.usages[u].text, word.usages[u].start, word.usages[u].end) for u in shown],
        "gold": [word.records[u].sense for u in shown],
        "scores": [[number(score, 3) for score in row] for row in experiment.word_scores[..., position].tolist()],
        "labels": [each.outcomes[position].labels[shown].tolist() for each in experiment.evaluated.values()],
    }


def _heat_maps(experiment: Comparison) -> list[list[dict[str, str]]]:
    """Groups of systems that differ in their normalizer and combiner alone."""
    groups: dict[str, dict[tuple[str, str], str]] = {}
    for name, system in experiment.systems.items():
        if isinstance(system, Pipeline) and len(system.views) > 1 and system.clusterer.needs_views:
            rest = {key: part for key, part in system.as_spec().items() if key not in ("normalizer", "combiner")}
            groups.setdefault(digest(rest), {}).setdefault(
                (system.normalizer.display_name, system.combiner.display_name), name
            )
    return [
        [{"normalizer": normalizer, "combiner": combiner, "system": name} for (normalizer, combiner), name in g.items()]
        for g in groups.values()
        if len(g) > 1
    ]
