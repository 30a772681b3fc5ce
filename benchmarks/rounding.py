"""What int8 costs the default preset: its ARI on dev sets beside float32's.

Usage: rounding.py SET..., with the sets of training/dev_sets.py.

Any noise tips some words over a threshold, so each word's ARI is the mean over several draws of 90% of its usages.
"""

import json
import sys
from pathlib import Path

import numpy as np

from senseweave_plugins.presets.neural import FITTED, Fit, Neural
from senseweave_plugins.refiners.one_sense import OneSense
from senseweave_plugins.stop_criteria.same_sense import SameSense

sys.path.insert(0, str(Path(__file__).parents[1] / "training"))
from dev_sets import SETS, Trial, load  # noqa: E402
from trial_runs import Run, Sample, samples_of  # noqa: E402

DRAWS, SHARE = 12, 0.9


def word_scores(name: str, precision: str) -> np.ndarray:
    words, background = load(name)
    fit = Fit(**json.loads(FITTED.read_bytes())[SETS[name].group])
    views = Neural().views(background.language)
    views |= {label: view | {"precision": precision} for label, view in views.items() if view["use"] != "characters"}
    trials = [Trial("natural", word, list(range(len(word.senses)))) for word in words if len(set(word.senses)) > 1]
    random, stop, one_sense = np.random.default_rng(0), SameSense(**fit.stop), OneSense(**fit.one_sense)

    def drawn(sample: Sample) -> float:
        rows = np.sort(random.permutation(len(sample.gold))[: max(2, int(SHARE * len(sample.gold)))])
        gold = np.unique(sample.gold[rows], return_inverse=True)[1]
        part = Sample(name, "natural", 0, gold, {label: space.part(rows) for label, space in sample.spaces.items()})
        return Run(part, fit.weights, fit.log_odds, fit.caution).outcome(stop, one_sense).ari

    samples = samples_of(name, trials, views, background)
    return np.array([np.mean([drawn(sample) for _ in range(DRAWS)]) for sample in samples])


if __name__ == "__main__":
    for name in sys.argv[1:]:
        exact, rounded = word_scores(name, "float32"), word_scores(name, "auto")
        error = (rounded - exact).std() / np.sqrt(len(exact))
        print(f"{name}: float32 {exact.mean():.3f}, int8 {rounded.mean():.3f}, standard error {error:.3f}", flush=True)
