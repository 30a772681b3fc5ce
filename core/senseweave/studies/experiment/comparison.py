"""The result of an experiment, as rows of plain values."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.files.output import carried
from senseweave.clustering.pipeline import Pipeline
from senseweave.data.dataset import Dataset
from senseweave.data.keys import graded_cell
from senseweave.scoring import statistics
from senseweave.scoring.board import Board, WordScores
from senseweave.scoring.key import Key
from senseweave.scoring.metric import Metric
from senseweave.scoring.official import official_standings
from senseweave.scoring.protocol import Protocol
from senseweave.scoring.standings import Rows, Standings, untested_row
from senseweave.spec.components import component
from senseweave.spec.settings import CompareSettings
from senseweave.spec.systems import System
from senseweave.studies.experiment.evaluation import Evaluated, word_weights
from senseweave.studies.experiment.outcomes import Outcome

ASSIGNMENT_COLUMNS = ("system", "id", "word", "cluster", "memberships")


@dataclass(frozen=True, repr=False)
class Comparison:
    dataset: Dataset
    """The test words, with the first sample of their usages."""
    systems: Mapping[str, System]
    samples: Sequence[Mapping[str, Evaluated]]
    """For each sample of usages: the systems, and then the outside systems that gave answers."""
    metrics: Mapping[str, Metric]
    compare: CompareSettings
    published: Mapping[str, Mapping[str, float]]
    """Figures to show beside the systems' own."""
    quoted: Mapping[str, Mapping[str, float]]
    """Systems that are only known by their figures."""
    resolved_spec: Mapping[str, Any]

    @property
    def evaluated(self) -> Mapping[str, Evaluated]:
        return self.samples[0]

    @cached_property
    def word_scores(self) -> Floats:
        """Systems by metrics by words, averaged over seeds and samples."""
        return statistics.mean_of_runs(self._by_sample)

    @cached_property
    def weights(self) -> Floats:
        return word_weights(self.dataset, self.compare)

    @cached_property
    def standings(self) -> Standings:
        directions = {name: metric.direction for name, metric in self.metrics.items()}
        board = Board(list(self.evaluated), directions, [WordScores(self.word_scores, self.weights)])
        baseline, spreads = self.compare.baseline, self._spreads()
        rows = [row | spreads[row["system"], row["metric"]] for row in board.against(baseline)]
        for system, figures in self.quoted.items():
            rows += [untested_row(system, name, baseline, figures.get(name, math.nan)) for name in self.metrics]
        for row in rows:
            row["kind"] = self._kind(row["system"])
            if self.published:
                row["published"] = self.published.get(row["system"], {}).get(row["metric"])
        caption = f"Means over {max(row['words'] for row in rows):,} words"
        if len(self.samples) > 1:
            caption += f" and {len(self.samples)} samples of their usages"
        if self.compare.average == "usages":
            caption += ", weighted by usages"
        return Standings(rows, board.pairs(), directions, baseline, caption + ".")

    @cached_property
    def official_standings(self) -> Standings | None:
        """The first run's standings under `compare.protocol`."""
        if not self.compare.protocol or not self.dataset.has_gold:
            return None
        keys = {system: self._key(each.outcomes) for system, each in self.evaluated.items()}
        protocol = component(Protocol, self.compare.protocol)
        standings = official_standings(protocol, self._gold_key(), keys, self.compare.baseline)
        for row in standings.comparisons:
            row["kind"] = self._kind(row["system"])
        return standings

    @property
    def per_word(self) -> Rows:
        return [
            {"system": system, "word": word.name, "pos": word.pos, "usages": len(word.usages)}
            | dict(zip(self.metrics, self.word_scores[s, :, w].tolist(), strict=True))
            | {"chosen": each.outcomes[w].chosen, "learned": each.outcomes[w].learned}
            for s, (system, each) in enumerate(self.evaluated.items())
            for w, word in enumerate(self.dataset.words)
        ]

    @property
    def per_pos(self) -> Rows:
        parts = np.array([word.pos for word in self.dataset.words])
        return [
            {"system": system, "pos": pos, "words": int((parts == pos).sum())}
            | dict(zip(self.metrics, statistics.mean(scores, self.weights * (parts == pos)).tolist(), strict=True))
            for system, scores in zip(self.evaluated, self.word_scores, strict=True)
            for pos in sorted(set(parts.tolist()))
        ]

    @cached_property
    def contributions(self) -> Rows:
        """How many merges each view won: over all words, by part of speech, and by word."""
        rows = []
        for system, method in self.systems.items():
            views = dict.fromkeys(method.view_labels(), 0)
            groups: dict[tuple[str, str], Counter[str]] = {}
            for word, outcome in zip(self.dataset.words, self.evaluated[system].outcomes, strict=True):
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

    def _kind(self, name: str) -> str:
        if name not in self.systems:
            return "published" if name in self.quoted else "outside"
        system = self.systems[name]
        return "trivial" if isinstance(system, Pipeline) and system.clusterer.is_baseline else "system"

    @cached_property
    def _by_sample(self) -> Floats:
        """Samples by systems by metrics by words."""
        return np.array([[statistics.mean_of_runs(each.scores) for each in sample.values()] for sample in self.samples])

    def _spreads(self) -> dict[tuple[str, str], dict[str, Any]]:
        over_samples = _deviation(statistics.mean(self._by_sample, self.weights))
        spreads = {}
        for s, (system, each) in enumerate(self.evaluated.items()):
            over_runs = _deviation(statistics.mean(each.scores, self.weights))
            for m, metric in enumerate(self.metrics):
                spreads[system, metric] = {"runs": len(each.scores), "sd-over-runs": over_runs[m].item()}
                if len(self.samples) > 1:
                    spreads[system, metric]["sd-over-samples"] = over_samples[s, m].item()
        return spreads

    def _gold_key(self) -> Key:
        labels = {word.name: {r.id: r.senses for r in word.records if r.senses} for word in self.dataset.words}
        periods = {(w.name, r.id): r.period for w in self.dataset.words for r in w.records if r.period}
        return Key(self.dataset.settings.gold or Path("gold"), {w: each for w, each in labels.items() if each}, periods)

    def _key(self, outcomes: Sequence[Outcome]) -> Key:
        labels = {}
        for word, outcome in zip(self.dataset.words, outcomes, strict=True):
            answers = [{str(label): 1.0} for label in outcome.labels.tolist()]
            if outcome.memberships is not None:
                ranked = (sorted(enumerate(row), key=lambda pair: -pair[1]) for row in outcome.memberships.tolist())
                answers = [{str(label): weight for label, weight in row if weight} for row in ranked]
            labels[word.name] = dict(zip((record.id for record in word.records), answers, strict=True))
        return Key(Path("system"), labels)


def _deviation(values: Floats) -> Floats:
    """Along the first axis, and NaN for a single value."""
    return np.asarray(values.std(axis=0, ddof=1) if len(values) > 1 else values[0] * np.nan)
