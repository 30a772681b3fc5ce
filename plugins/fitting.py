"""Learning from gold senses how to weigh views and where to cut. The presets' fits and the learned plugins share it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from senseweave.toolkit import Floats

MOST_PAIRS = 3000
REGULARIZATION = 0.01


class PairModel(NamedTuple):
    """The log odds that two usages share a sense are weights @ scores + bias."""

    weights: Floats
    bias: float


def fit_pair_model(words: Sequence[tuple[Floats, Floats]]) -> PairModel:
    """From each word's scores (views by pairs) and whether each pair shares a sense. Every word counts alike.

    No weight is negative: a view that misleads is left out, not turned around.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    rows, outcomes, shares = [], [], []
    for scores, is_same in words:
        kept = np.random.default_rng(0).permutation(len(is_same))[:MOST_PAIRS]
        rows.append(scores[:, kept].T)
        outcomes.append(is_same[kept])
        shares.append(np.full(len(kept), 1 / max(len(kept), 1)))
    features, truth, share = np.concatenate(rows), np.concatenate(outcomes).astype(float), np.concatenate(shares)
    centre, spread = features.mean(axis=0), features.std(axis=0).clip(1e-9)
    standard = np.column_stack([(features - centre) / spread, np.ones(len(features))])

    def loss(parameters: Floats) -> tuple[float, Floats]:
        odds = standard @ parameters
        likelihood = share @ (truth * log_expit(odds) + (1 - truth) * log_expit(-odds))
        gradient = (share * (expit(odds) - truth)) @ standard + 2 * REGULARIZATION * parameters
        return float(REGULARIZATION * parameters @ parameters - likelihood), gradient

    bounds = [(0, None)] * len(centre) + [(None, None)]
    fitted = minimize(loss, np.zeros(len(centre) + 1), jac=True, bounds=bounds, method="L-BFGS-B").x
    weights = fitted[:-1] / spread
    return PairModel(weights, float(fitted[-1] - weights @ centre))


def best_threshold(candidates: Sequence[float], merit: Callable[[float], float]) -> float:
    """Of rising candidates, the one that does best along with its neighbours, since a lone peak is mostly luck."""
    merits = np.array([merit(candidate) for candidate in candidates])
    smoothed = np.convolve(np.pad(merits, 1, mode="edge"), [0.25, 0.5, 0.25], mode="valid")
    return float(candidates[int(smoothed.round(9).argmax())])
