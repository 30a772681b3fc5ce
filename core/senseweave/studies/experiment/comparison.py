"""The result of an experiment, as rows of plain values."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.files.output import carried
from senseweave.data.dataset import Dataset
from senseweave.data.keys import graded_cell
from senseweave.scoring import statistics
from senseweave.scoring.metric import Metric
from senseweave.spec.settings import CompareSettings
from senseweave.spec.systems import System
from senseweave.studies.experiment.evaluation import Evaluated, word_weights

Rows = list[dict[str, Any]]

ASSIGNMENT_COLUMNS = ("system", "id", "word", "cluster", "memberships")


@dataclass(frozen=True, repr=False)
class Comparison:
    dataset: Dataset
    systems: Mapping[str, System]
    evaluated: Mapping[str, Evaluated]
    metrics: Mapping[str, Metric]
    compare: CompareSettings
    published: Mapping[str, Mapping[str, float]]
    resolved_spec: Mapping[str, Any]

    @cached_property
    def word_scores(self) -> Floats:
        """Systems by metrics by words, averaged over seeds."""
        return np.array([statistics.mean_of_runs(each.scores) for each in self.evaluated.values()])

    @cached_property
    def scores(self) -> dict[str, dict[str, float]]:
        """The mean over words, by system and metric."""
        means = statistics.mean(self.word_scores, self._weights).tolist()
        return {
            system: dict(zip(self.metrics, row, strict=True)) for system, row in zip(self.systems, means, strict=True)
        }

    @cached_property
    def comparisons(self) -> Rows:
        """For each system and metric: the interval, and the paired test against the baseline."""
        scores, weights = self.word_scores, self._weights
        baseline = list(self.systems).index(self.compare.baseline)
        differences = scores - scores[baseline]
        differences[baseline] = np.nan
        bounds, difference_bounds = statistics.interval(np.stack([scores, differences]), weights)
        p_values = statistics.paired_p_values(differences, weights)
        sign = np.array([[1 if metric.higher_is_better else -1] for metric in self.metrics.values()])
        by_run = [statistics.mean(each.scores, weights) for each in self.evaluated.values()]
        columns = {
            "score": statistics.mean(scores, weights),
            "low": bounds[..., 0],
            "high": bounds[..., 1],
            "words": (~np.isnan(scores)).sum(axis=-1),
            "runs": np.array([[len(runs)] * len(self.metrics) for runs in by_run]),
            "sd-over-runs": np.array([r.std(axis=0, ddof=1) if len(r) > 1 else r[0] * np.nan for r in by_run]),
            "difference": statistics.mean(differences, weights),
            "difference-low": difference_bounds[..., 0],
            "difference-high": difference_bounds[..., 1],
            "wins": (sign * differences > 1e-9).sum(axis=-1),
            "losses": (sign * differences < -1e-9).sum(axis=-1),
            "p": p_values,
            "p-holm": np.apply_along_axis(statistics.holm, 0, p_values),
        }
        return [
            {"system": system, "metric": metric, "baseline": self.compare.baseline}
            | {name: values[s, m].item() for name, values in columns.items()}
            | ({"published": self.published.get(system, {}).get(metric)} if self.published else {})
            for s, system in enumerate(self.systems)
            for m, metric in enumerate(self.metrics)
        ]

    @property
    def per_word(self) -> Rows:
        return [
            {"system": system, "word": word.name, "pos": word.pos, "usages": len(word.usages)}
            | dict(zip(self.metrics, self.word_scores[s, :, w].tolist(), strict=True))
            | {"chosen": each.outcomes[w].chosen}
            for s, (system, each) in enumerate(self.evaluated.items())
            for w, word in enumerate(self.dataset.words)
        ]

    @property
    def per_pos(self) -> Rows:
        parts = np.array([word.pos for word in self.dataset.words])
        return [
            {"system": system, "pos": pos, "words": int((parts == pos).sum())}
            | dict(zip(self.metrics, statistics.mean(scores, self._weights * (parts == pos)).tolist(), strict=True))
            for system, scores in zip(self.systems, self.word_scores, strict=True)
            for pos in sorted(set(parts.tolist()))
        ]

    @cached_property
    def contributions(self) -> Rows:
        """How many merges each view won: over all words, by part of speech, and by word."""
        rows = []
        for system, each in self.evaluated.items():
            views = dict.fromkeys(self.systems[system].view_labels(), 0)
            groups: dict[tuple[str, str], Counter[str]] = {}
            for word, outcome in zip(self.dataset.words, each.outcomes, strict=True):
                for group in (("all", ""), ("pos", word.pos), ("word", word.name)):
                    groups.setdefault(group, Counter(views)).update(outcome.view_wins)
            rows += [
                {"system": system, "scope": scope, "name": name, "view": view, "merges": merges}
                | {"share": merges / wins.total()}
                for (scope, name), wins in sorted(groups.items())
                for view, merges in wins.items()
                if wins.total()
            ]
        return rows

    def assignments(self) -> Iterator[dict[str, Any]]:
        """Each system's cluster for each usage, numbered from 1, largest first."""
        places = self.dataset.in_input_order()
        for system, each in self.evaluated.items():
            labels = [outcome.labels.tolist() for outcome in each.outcomes]
            for w, u in places:
                record = self.dataset.words[w].records[u]
                yield {"system": system, "id": record.id, "word": record.word, "cluster": labels[w][u] + 1} | (
                    graded_cell(each.outcomes[w].memberships, u) | carried(record.extra, ASSIGNMENT_COLUMNS)
                )

    def to_frame(self) -> Any:
        """The scores as a pandas data frame, with a row for each system."""
        import pandas

        return pandas.DataFrame.from_dict(self.scores, orient="index").rename_axis("system")

    @cached_property
    def _weights(self) -> Floats:
        return word_weights(self.dataset, self.compare)
