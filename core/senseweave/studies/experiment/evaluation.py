"""From systems to their scores on each word: repeating seeds, and tuning by cross-validation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from senseweave.base.arrays import Floats, Ints
from senseweave.base.errors import SpecError
from senseweave.base.feedback import log, progress
from senseweave.base.fingerprint import digest
from senseweave.base.parallel import Workers
from senseweave.clustering.pipeline import Method
from senseweave.clustering.view import View
from senseweave.data.dataset import Dataset, Word
from senseweave.scoring.answers import Answers, Labelling
from senseweave.scoring.metric import Metric, measure
from senseweave.scoring.statistics import mean, mean_of_runs
from senseweave.senses.driver import Clustered, cluster_words
from senseweave.spec.settings import CompareSettings
from senseweave.spec.systems import System, Tuning
from senseweave.text.targets import split_pos


@dataclass(frozen=True)
class Outcome:
    """What one method made of all the usages of one word."""

    labels: Ints
    memberships: Floats | None
    view_wins: Mapping[str, int]
    chosen: str

    @classmethod
    def of(cls, found: Clustered[None]) -> "Outcome":
        return cls(found.labels, found.memberships, found.clustering.view_wins, found.clustering.chosen)


@dataclass(frozen=True)
class Evaluated:
    outcomes: list[Outcome]
    """For each word, that of the first run."""
    scores: Floats
    """Runs by metrics by words."""


def word_weights(dataset: Dataset, compare: CompareSettings) -> Floats:
    scored = [len(_scored(word, dataset)) for word in dataset.words]
    return np.array(scored if compare.average == "usages" else [1] * len(scored), dtype=np.float64)


def evaluate(
    dataset: Dataset,
    systems: Mapping[str, System],
    metrics: Sequence[Metric],
    compare: CompareSettings,
    workers: Workers,
) -> dict[str, Evaluated]:
    _check_gold(dataset, systems)
    plain = [m for s in systems.values() for m in (s.candidates.values() if isinstance(s, Tuning) else [s])]
    runs = {method.cache_key: _runs(method, compare) for method in plain}
    methods = {run.cache_key: run for each in runs.values() for run in each}
    clustered: list[list[Clustered[None]]] = cluster_words(dataset, list(methods.values()), workers)
    outcomes = [list(map(Outcome.of, each)) for each in clustered]
    tuned_on = [system.metric for system in systems.values() if isinstance(system, Tuning)]
    measured = [*metrics, *(metric for metric in tuned_on if metric not in metrics)]
    words = progress(zip(dataset.words, outcomes, strict=True), "Scoring", len(outcomes), "words")
    scores = np.stack([_score_word(word, _scored(word, dataset), each, measured) for word, each in words], axis=-1)
    position = {key: number for number, key in enumerate(methods)}

    def of_method(method: Method) -> Evaluated:
        rows = [position[run.cache_key] for run in runs[method.cache_key]]
        return Evaluated([each[rows[0]] for each in outcomes], scores[rows])

    def of_system(system: System) -> Evaluated:
        if not isinstance(system, Tuning):
            return of_method(system)
        candidates = {name: of_method(candidate) for name, candidate in system.candidates.items()}
        return _cross_validated(system, candidates, measured.index(system.metric), dataset, compare)

    evaluated = {name: of_system(system) for name, system in systems.items()}
    return {name: replace(each, scores=each.scores[:, : len(metrics)]) for name, each in evaluated.items()}


def _check_gold(dataset: Dataset, systems: Mapping[str, System]) -> None:
    unscored = sum(not record.senses for word in dataset.words for record in word.records)
    if unscored and dataset.has_gold:
        log.warning("%s usages have no gold sense. They are clustered, but not scored.", f"{unscored:,}")
    if any(isinstance(system, Tuning) for system in systems.values()) and not dataset.has_gold:
        raise SpecError("tuning needs gold senses, and no usage has one. Add them, or remove 'tune'.")
    if any(isinstance(system, Tuning) for system in systems.values()) and _folds(dataset, 2).max() == 0:
        raise SpecError("tuning holds out whole words, so it needs two or more. Add words, or remove 'tune'.")


def _runs(method: Method, compare: CompareSettings) -> list[Method]:
    seeded = [isinstance(part, View) for part in method.components() if "seed" in type(part).model_fields]
    count = max([1, *(compare.view_seeds if is_view else compare.seeds for is_view in seeded)])
    return [method.reseeded(run % compare.seeds, run % compare.view_seeds) for run in range(count)]


def _scored(word: Word, dataset: Dataset) -> list[int]:
    return [number for number, record in enumerate(word.records) if record.senses or not dataset.has_gold]


def _score_word(word: Word, scored: list[int], outcomes: Sequence[Outcome], metrics: Sequence[Metric]) -> Floats:
    """Methods by metrics."""
    if not scored:
        return np.full((len(outcomes), len(metrics)), np.nan)
    gold = Labelling.of([word.records[number].senses for number in scored])
    known: dict[bytes, list[float]] = {}
    rows = []
    for outcome in outcomes:
        graded, key = None, outcome.labels.tobytes()
        if outcome.memberships is not None:
            graded = np.where(outcome.memberships, outcome.memberships, np.nan)[scored]
            key += graded.tobytes()
        if key not in known:
            answers = Answers(gold, Labelling(outcome.labels[scored], graded))
            known[key] = [measure(metric, answers) for metric in metrics]
        rows.append(known[key])
    return np.array(rows)


def _folds(dataset: Dataset, count: int) -> Ints:
    """`bank.n` and `bank.v` share a fold."""
    lemmas = [split_pos(word.lookup)[0] for word in dataset.words]
    fold_of = {lemma: number % count for number, lemma in enumerate(sorted(set(lemmas), key=digest))}
    return np.array([fold_of[lemma] for lemma in lemmas])


def _cross_validated(
    tuning: Tuning, candidates: Mapping[str, Evaluated], metric: int, dataset: Dataset, compare: CompareSettings
) -> Evaluated:
    names, folds, weights = list(candidates), _folds(dataset, tuning.folds), word_weights(dataset, compare)
    sign = 1 if tuning.metric.higher_is_better else -1
    merit = sign * np.array([mean_of_runs(each.scores)[metric] for each in candidates.values()])
    best = {fold: np.nan_to_num(mean(merit, weights * (folds != fold)), nan=-np.inf).argmax() for fold in set(folds)}
    chosen = [names[best[fold]] for fold in folds]
    runs = max(len(candidates[name].scores) for name in chosen)
    shape = runs, candidates[names[0]].scores.shape[1]
    return Evaluated(
        [replace(candidates[name].outcomes[word], chosen=name) for word, name in enumerate(chosen)],
        np.stack([np.resize(candidates[name].scores[..., word], shape) for word, name in enumerate(chosen)], axis=-1),
    )
