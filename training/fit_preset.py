"""Fit the neural preset on the dev sets, and write plugins/presets/neural.json.

Usage: fit_preset.py [--ablate] [GROUP...], where a group is en, ja or other.

It prints scores on held-out words: each half of the words is clustered with the fit of the other half.
"""

import itertools
import json
import sys
from collections.abc import Sequence
from functools import partial

import numpy as np
from dev_sets import SETS, load, trials
from sklearn.linear_model import LogisticRegression
from trial_runs import Run, Sample, merit, samples_of, summary

from senseweave_plugins.fitting import best_threshold, fit_pair_model
from senseweave_plugins.presets.neural import FITTED, Fit, Neural
from senseweave_plugins.refiners.one_sense import OneSense
from senseweave_plugins.stop_criteria.same_sense import SameSense, nearest_clusters

THRESHOLDS = np.arange(-0.9, 1.21, 0.15).round(2).tolist()
CAUTIONS, RELATIVE_SHARES, EASINGS = (0.1, 0.25), (0.0, 0.25, 0.5, 0.75), (0.0, 0.15)
# A word with fewer usages says little of the views' weights, and counts for less in the fit of one-sense.
ENOUGH_USAGES = 15
# Whether there is one sense is judged by these alone. Wording and topic vary within a sense too.
VIEWS_OF_MEANING = ("trained", "substitutes")
# So many single senses are answered "one". Past this, ARI on words with several senses falls steeply.
ONE_SENSE_RATES = {"en": 2 / 3, "ja": 3 / 4, "other": 2 / 3}
# This share of the usages that are placed rightly is called stray.
FALSE_STRAYS = 0.01


def fit(samples: Sequence[Sample], labels: Sequence[str]) -> Fit:
    weights, log_odds = _weigh_views(samples, labels)
    caution, cut = _cut(samples, weights, log_odds)
    runs = [Run(sample, weights, log_odds, caution) for sample in samples]
    of_meaning = {label: weight for label, weight in weights.items() if label in VIEWS_OF_MEANING}
    one_sense = _one_sense(runs, SameSense(**cut), of_meaning)
    placing = {"stray": _stray(runs), "confidence": _confidence(runs, SameSense(**cut), OneSense(**one_sense))}
    return Fit(weights, log_odds, caution, cut | placing, one_sense)


def _weigh_views(samples: Sequence[Sample], labels: Sequence[str]) -> tuple[dict[str, float], dict[str, float]]:
    """On words with their own shares of senses, so that the odds are true ones."""
    natural = [sample for sample in samples if sample.kind == "natural" and len(sample.gold) >= ENOUGH_USAGES]
    model = fit_pair_model([sample.pairs(labels) for sample in natural])
    scale = float(model.weights.sum())
    shares = (model.weights / scale).round(3).tolist()
    weights = {label: share for label, share in zip(labels, shares, strict=True) if share}
    return weights, {"scale": round(scale, 3), "offset": round(model.bias, 3)}


def _stray(runs: Sequence[Run]) -> float:
    """From each usage's mean log odds with the others of its gold sense."""
    own = []
    for run in runs:
        if run.sample.kind == "natural":
            gold = run.sample.gold
            own += run.evidence.affinity(gold)[np.arange(len(gold)), gold].tolist()
    return round(float(np.nanquantile(own, FALSE_STRAYS)), 2)


def _cut(samples: Sequence[Sample], weights: dict, log_odds: dict) -> tuple[float, dict[str, float]]:
    """The best caution and cut for words that do have several senses. Whether a word has is decided afterwards."""
    several = [sample for sample in samples if sample.senses > 1 and sample.kind != "thinned"]
    candidates = []
    for caution in CAUTIONS:
        runs = [Run(sample, weights, log_odds, caution) for sample in several]
        for relative, easing in itertools.product(RELATIVE_SHARES, EASINGS):
            merit_at = partial(_merit_of_cut, runs, relative, easing)
            threshold = best_threshold(THRESHOLDS, merit_at)
            cut = {"threshold": threshold, "relative": relative, "easing": easing}
            candidates.append((merit_at(threshold), caution, cut))
    _, caution, cut = max(candidates, key=lambda candidate: candidate[0])
    return caution, cut


def _merit_of_cut(runs: Sequence[Run], relative: float, easing: float, threshold: float) -> float:
    stop = SameSense(threshold=threshold, relative=relative, easing=easing)
    return merit(summary([run.outcome(stop) for run in runs]))


def _one_sense(runs: Sequence[Run], stop: SameSense, views: dict[str, float]) -> dict:
    split = [run for run in runs if run.labels(stop).max() > 0]
    signs = np.array([run.signs(run.labels(stop), OneSense(views=views)) for run in split])
    spread = signs.std(axis=0)
    is_several = [run.sample.senses > 1 for run in split]
    model = LogisticRegression().fit(signs / spread, is_several, [_stake(run, stop) for run in split])
    weights = (model.coef_[0] / spread).round(3).tolist()
    alone = [run for run in runs if run.sample.kind == "one"]
    sums = [
        np.dot(weights, run.signs(run.labels(stop), OneSense(views=views))) if run.labels(stop).max() else -np.inf
        for run in alone
    ]
    rate = ONE_SENSE_RATES[SETS[alone[0].sample.data_set].group]
    threshold = max(np.quantile(sums, rate, method="higher"), (signs @ weights).min())
    return {"views": views, "weights": weights, "threshold": round(float(threshold), 3)}


def _stake(run: Run, stop: SameSense) -> float:
    """What a wrong answer costs. A word with several senses counts for as much as the cut finds of them."""
    cost = max(run.outcome(stop).ari, 0) + 0.05 if run.sample.senses > 1 else 0.5
    return cost * min(len(run.sample.gold) / ENOUGH_USAGES, 1)


def _confidence(runs: Sequence[Run], stop: SameSense, one_sense: OneSense) -> list[float]:
    signs, is_right, shares = [], [], []
    for run in runs:
        if placed := run.placements(stop, one_sense):
            scores, labels, is_right_in = placed
            nearest, closeness, lead = nearest_clusters(scores, labels)
            signs += zip(closeness, lead, strict=True)
            is_right += is_right_in[np.arange(len(nearest)), nearest].tolist()
            shares += [10 / len(nearest)] * len(nearest)
    model = LogisticRegression().fit(signs, is_right, shares)
    return np.append(model.coef_[0], model.intercept_).round(3).tolist()


def held_out_scores(samples: Sequence[Sample], labels: Sequence[str]) -> dict[str, float]:
    outcomes, confidences, aucs = [], [], []
    for half in (0, 1):
        fitted = fit([sample for sample in samples if sample.half != half], labels)
        stop, one_sense = SameSense(**fitted.stop), OneSense(**fitted.one_sense)
        for sample in samples:
            if sample.half == half:
                run = Run(sample, fitted.weights, fitted.log_odds, fitted.caution)
                outcomes.append(run.outcome(stop, one_sense))
                if sample.kind == "natural" and len(sample.gold) >= ENOUGH_USAGES and sample.senses > 1:
                    aucs.append(run.pair_auc())
                confidences += run.confidences(stop, one_sense)
    return summary(outcomes) | {
        "pair AUC": float(np.mean(aucs)),
        "calibration error": _calibration_error(np.array(confidences)),
    }


def _calibration_error(confidences: np.ndarray) -> float:
    """The mean gap between confidence and accuracy, over tenths of the usages."""
    tenths = np.array_split(confidences[np.argsort(confidences[:, 0])], 10)
    return float(np.mean([abs(tenth[:, 0].mean() - tenth[:, 1].mean()) for tenth in tenths]))


def show(title: str, scores: dict[str, float]) -> None:
    print(f"{title}:", ", ".join(f"{name} {score:.3f}" for name, score in scores.items()), flush=True)


def main(groups: Sequence[str], ablate: bool) -> None:
    fits = json.loads(FITTED.read_bytes()) if FITTED.exists() else {}
    for group in groups:
        samples = []
        for name in (name for name, each in SETS.items() if each.group == group):
            words, background = load(name)
            made = list(itertools.chain.from_iterable(map(trials, words)))
            samples += samples_of(name, made, Neural().views(background.language), background)
        labels = list(samples[0].spaces)
        fits[group] = fit(samples, labels)._asdict()
        FITTED.write_text(json.dumps(fits, indent=2) + "\n")
        show(group, held_out_scores(samples, labels))
        if ablate:
            show(f"{group}, trained alone", held_out_scores(samples, labels[:1]))
        if ablate and len(labels) > 2:
            for label in labels[1:]:
                show(f"{group} without {label}", held_out_scores(samples, [x for x in labels if x != label]))


if __name__ == "__main__":
    named = [argument for argument in sys.argv[1:] if argument != "--ablate"]
    main(named or ["en", "ja", "other"], "--ablate" in sys.argv)
