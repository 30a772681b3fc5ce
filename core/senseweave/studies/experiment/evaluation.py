"""From systems to their scores on each word: repeating seeds and samples, and tuning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.errors import SpecError
from senseweave.base.feedback import log, progress
from senseweave.base.parallel import Workers
from senseweave.clustering.learning import needs_training
from senseweave.clustering.pipeline import Method
from senseweave.clustering.view import View
from senseweave.data.dataset import Dataset, Word
from senseweave.scoring.answers import Answers, Labelling
from senseweave.scoring.key import Key
from senseweave.scoring.metric import Metric, measure
from senseweave.scoring.statistics import mean, mean_of_runs
from senseweave.spec.settings import CompareSettings
from senseweave.spec.split import SplitSettings
from senseweave.spec.systems import System, Tuning
from senseweave.studies.experiment.outcomes import Outcome, key_outcomes, method_outcomes, of_words
from senseweave.studies.experiment.splitting import Division, divide, word_folds


@dataclass(frozen=True)
class Evaluated:
    outcomes: list[Outcome]
    """For each word, that of the first run."""
    scores: Floats
    """Runs by metrics by words."""

    def of(self, words: Sequence[int], metrics: int) -> "Evaluated":
        return Evaluated([self.outcomes[word] for word in words], self.scores[:, :metrics, list(words)])


def word_weights(dataset: Dataset, compare: CompareSettings) -> Floats:
    scored = [len(_scored(word, dataset)) for word in dataset.words]
    return np.array(scored if compare.average == "usages" else [1] * len(scored), dtype=np.float64)


def evaluate(
    dataset: Dataset,
    systems: Mapping[str, System],
    keys: Mapping[str, Key],
    metrics: Sequence[Metric],
    compare: CompareSettings,
    split: SplitSettings,
    workers: Workers,
) -> tuple[Dataset, dict[str, Evaluated]]:
    """The test words, and how the systems and the outside systems' keys did on them."""
    tunings = [system for system in systems.values() if isinstance(system, Tuning)]
    _check_gold(dataset, tunings, split)
    division = divide(dataset, split, bool(tunings))
    tested = of_words(dataset, division.test)
    answered = {name: key_outcomes(tested, key) for name, key in keys.items()}
    plain = [m for s in systems.values() for m in (s.candidates.values() if isinstance(s, Tuning) else [s])]
    runs = {method.cache_key: _runs(method, compare) for method in plain}
    methods = {run.cache_key: run for each in runs.values() for run in each}
    found = method_outcomes(dataset, list(methods.values()), division, workers)
    outcomes = [[found[key][word] for word in division.clustered] for key in methods]
    clustered = of_words(dataset, division.clustered)
    measured = [*metrics, *(tuning.metric for tuning in tunings if tuning.metric not in metrics)]
    scores = _scores(clustered, outcomes, measured)
    position = {key: number for number, key in enumerate(methods)}

    def of_method(method: Method) -> Evaluated:
        rows = [position[run.cache_key] for run in runs[method.cache_key]]
        return Evaluated(outcomes[rows[0]], scores[rows])

    def of_system(system: System) -> Evaluated:
        if not isinstance(system, Tuning):
            return of_method(system)
        candidates = {name: of_method(candidate) for name, candidate in system.candidates.items()}
        return _tuned(system, candidates, measured.index(system.metric), clustered, division, compare)

    test = np.searchsorted(division.clustered, division.test).tolist()
    evaluated = {name: of_system(system).of(test, len(metrics)) for name, system in systems.items()}
    evaluated |= {name: Evaluated(each, _scores(tested, [each], metrics)) for name, each in answered.items()}
    return tested, evaluated


def _check_gold(dataset: Dataset, tunings: Sequence[Tuning], split: SplitSettings) -> None:
    unscored = sum(not record.senses for word in dataset.words for record in word.records)
    if unscored and dataset.has_gold:
        log.warning("%s usages have no gold sense. They are clustered, but not scored.", f"{unscored:,}")
    if tunings and not dataset.has_gold:
        raise SpecError("tuning needs gold senses, and no usage has one. Add them, or remove 'tune'.")
    if tunings and word_folds(dataset, 2).max() == 0:
        raise SpecError("tuning holds out whole words, so it needs two or more. Add words, or remove 'tune'.")
    # Across folds, the candidates' scores on the other words would rest on the gold of the word that is scored.
    if not split.is_fixed and any(needs_training(each) for tuning in tunings for each in tuning.candidates.values()):
        raise SpecError("tuning among systems that learn needs dev words. Add 'split: {train: 0.5, dev: 0.2}'.")


def _runs(method: Method, compare: CompareSettings) -> list[Method]:
    seeded = [isinstance(part, View) for part in method.components() if "seed" in type(part).model_fields]
    count = max([1, *(compare.view_seeds if is_view else compare.seeds for is_view in seeded)])
    return [method.reseeded(run % compare.seeds, run % compare.view_seeds) for run in range(count)]


def _scored(word: Word, dataset: Dataset) -> list[int]:
    return [number for number, record in enumerate(word.records) if record.senses or not dataset.has_gold]


def _scores(dataset: Dataset, outcomes: Sequence[Sequence[Outcome]], metrics: Sequence[Metric]) -> Floats:
    """From methods by words, to methods by metrics by words."""
    words = progress(zip(dataset.words, *outcomes, strict=True), "Scoring", len(dataset.words), "words")
    return np.stack([_score_word(word, _scored(word, dataset), each, metrics) for word, *each in words], axis=-1)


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


def _tuned(
    tuning: Tuning,
    candidates: Mapping[str, Evaluated],
    metric: int,
    dataset: Dataset,
    division: Division,
    compare: CompareSettings,
) -> Evaluated:
    """Each word gets the candidate that did best on the dev words, or failing those on the other folds."""
    names, weights = list(candidates), word_weights(dataset, compare)
    merit = (tuning.metric.direction or 1) * np.array([mean_of_runs(c.scores)[metric] for c in candidates.values()])

    def best(judges: Floats) -> str:
        return names[np.nan_to_num(mean(merit, weights * judges), nan=-np.inf).argmax()]

    if division.dev is not None:
        chosen = [best(np.isin(division.clustered, division.dev).astype(float))] * len(dataset.words)
    else:
        folds = word_folds(dataset, tuning.folds)
        of_fold = {fold: best(folds != fold) for fold in set(folds)}
        chosen = [of_fold[fold] for fold in folds]
    runs = max(len(candidates[name].scores) for name in chosen)
    shape = runs, candidates[names[0]].scores.shape[1]
    return Evaluated(
        [replace(candidates[name].outcomes[word], chosen=name) for word, name in enumerate(chosen)],
        np.stack([np.resize(candidates[name].scores[..., word], shape) for word, name in enumerate(chosen)], axis=-1),
    )
