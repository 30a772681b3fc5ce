"""Fits the judge of the `nearest-sense` linker by hiding senses, and writes plugins/linkers/judge.json.

Usage: fit_linker.py en|ja|other
"""

import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import linker_sets
import numpy as np
import torch
from linker_trials import Trial, trials
from sklearn.linear_model import QuantileRegressor

from senseweave_plugins.linkers.judge import (
    FITTED,
    Judge,
    entry_signs,
    grouped,
    is_sizeable,
    strengths,
    usage_scores,
)
from senseweave_plugins.linkers.nearest_sense import NearestSense

HIDDEN, STEPS, LEARNING_RATE, WEIGHT_DECAY = 16, 600, 0.01, 0.3
TRIALS_A_STEP, USAGES_A_TRIAL = 100, 12
CUTS = np.arange(0.3, 1.0, 0.05).round(2).tolist()
TOLERANCE = 0.01
FALSE_ALARMS = 0.1
MIN_SIZE = NearestSense().min_size


class Material(NamedTuple):
    training: list[Trial]
    unseen: list[Trial]
    """Those among them of words that the encoder never saw, on which the groups are fitted."""


def material(group: str) -> Material:
    """Senseval-2, the Tatoeba dev words, DWUG and the second half of each AXOLOTL dev set are kept for checking."""
    if group == "en":
        made = trials(linker_sets.unseen_semcor(), 14)
        return Material(made, made)
    unseen = trials(linker_sets.tatoeba(is_seen=False), 40)
    training = unseen + trials(linker_sets.tatoeba(is_seen=True), 6)
    training += [trial._replace(teaches_senses=False) for trial in trials(linker_sets.running_text(), 10)]
    if group == "other":
        training += trials(linker_sets.axolotl("train", "ru"), 2, varies=False)
        training += trials(linker_sets.axolotl("dev", "ru")[::2], 1, varies=False)
        training += trials(linker_sets.axolotl("dev", "fi")[::2], 6, varies=False)
    return Material(training, unseen)


def fit_layers(training: Sequence[Trial]) -> dict[str, np.ndarray]:
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    pairs = np.concatenate([trial.signs[:USAGES_A_TRIAL].reshape(-1, trial.signs.shape[2]) for trial in training])
    fixed = {"mean": torch.tensor(pairs.mean(axis=0)), "deviation": torch.tensor(pairs.std(axis=0).clip(0.02))}
    width, half = pairs.shape[1], HIDDEN // 2
    shapes = {
        "pair": (width, HIDDEN),
        "sense": (HIDDEN,),
        "direct": (width,),
        "pooled": (HIDDEN, half),
        "none": (half,),
    }
    learned = {name: torch.randn(shape) / (3 * shape[0]) ** 0.5 for name, shape in shapes.items()}
    learned |= {"pair_bias": torch.zeros(HIDDEN), "pooled_bias": torch.zeros(half), "none_bias": torch.zeros(())}
    optimizer = torch.optim.AdamW([each.requires_grad_() for each in learned.values()], weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=STEPS)
    for _ in range(STEPS):
        batch = [training[number] for number in random.choice(len(training), TRIALS_A_STEP)]
        optimizer.zero_grad()
        _loss(batch, fixed | learned, random).backward()
        optimizer.step()
        schedule.step()
    return {name: each.detach().numpy().round(4) for name, each in (fixed | learned).items()}


def _loss(batch: Sequence[Trial], layers: dict[str, torch.Tensor], random: np.random.Generator) -> torch.Tensor:
    """The mean log loss of some usages of each trial. Trials with equally many senses are computed together."""
    alike = defaultdict(list)
    for trial in batch:
        rows = random.permutation(len(trial.gold))[:USAGES_A_TRIAL]
        alike[trial.signs.shape[1]].append(
            (trial.signs[rows], trial.gold[rows], np.full(len(rows), trial.teaches_senses))
        )
    losses = []
    for count, parts in alike.items():
        signs, gold, teaches = (torch.tensor(np.concatenate(part)) for part in zip(*parts, strict=True))
        senses, none = usage_scores(signs, layers, torch, torch.softmax)
        is_missing = gold >= count
        right = senses[torch.arange(len(gold)), gold.clamp(max=count - 1)]
        of_none = torch.nn.functional.binary_cross_entropy_with_logits(none, is_missing.float(), reduction="none")
        losses.append(of_none - (teaches & ~is_missing) * (right + 1e-6).log())
    return torch.cat(losses).mean()


def fit_cut(judged: Sequence[tuple[Trial, np.ndarray]]) -> float:
    """The one at which some group best matches each missing sense, where several must be told apart."""
    hiding = [(trial, probabilities) for trial, probabilities in judged if len(set(trial.gold[trial.is_missing])) > 1]

    def merit(cut: float) -> float:
        matches = []
        for trial, probabilities in hiding:
            members = np.eye(probabilities.shape[1] + len(trial.gold) + 1, dtype=bool)
            members = members[grouped(probabilities, trial.likeness, cut, MIN_SIZE)][:, probabilities.shape[1] :]
            for sense in np.unique(trial.gold[trial.is_missing]):
                own = trial.gold == sense
                matches.append((2 * members[own].sum(axis=0) / (members.sum(axis=0) + own.sum())).max())
        return float(np.mean(matches))

    # The merit is nearly flat, and two groups are easier to merge than one is to split.
    merits = {cut: merit(cut) for cut in CUTS}
    return max(cut for cut in CUTS if merits[cut] >= max(merits.values()) - TOLERANCE)


def fit_allowance(judged: Sequence[tuple[Trial, np.ndarray]], cut: float) -> np.ndarray:
    """Predicts, from an entry and its usages, the strength that the strongest group exceeds in few complete entries."""
    signs, strongest = [], []
    for trial, probabilities in judged:
        if not trial.is_missing.any():
            labels = np.unique(grouped(probabilities, trial.likeness, cut, MIN_SIZE), return_inverse=True)[1]
            counts = is_sizeable(labels, min(MIN_SIZE, np.bincount(labels).max()))
            strongest.append(strengths(probabilities, labels)[counts].max())
            signs.append(entry_signs(probabilities))
    regression = QuantileRegressor(quantile=1 - FALSE_ALARMS, alpha=0, fit_intercept=False)
    return regression.fit(signs, strongest).coef_.round(4)


def fit(training: Sequence[Trial], unseen: Sequence[Trial]) -> Judge:
    judge = Judge(fit_layers(training), 0, np.empty(0))
    judged = [(trial, judge.probabilities(trial.signs)) for trial in unseen]
    cut = fit_cut(judged)
    return Judge(judge.layers, cut, fit_allowance(judged, cut))


def save(group: str, judge: Judge) -> None:
    fits = json.loads(FITTED.read_bytes()) if FITTED.exists() else {}
    fits[group] = {
        "cut": judge.cut,
        "allowance": judge.allowance.tolist(),
        "layers": {name: values.astype(float).round(4).tolist() for name, values in judge.layers.items()},
    }
    lines = [f"{json.dumps(name)}: {json.dumps(fits[name])}" for name in sorted(fits)]
    FITTED.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    fitted = fit(*material(sys.argv[1]))
    save(sys.argv[1], fitted)
    print(f"cut {fitted.cut}, allowance {fitted.allowance}")
