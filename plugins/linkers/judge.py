"""The fitted model behind `nearest-sense`. training/fit_linker.py finds every number in judge.json."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from senseweave.toolkit import Floats, Ints

FITTED = Path(__file__).with_name("judge.json")
# Usages that are this likely to have no known sense are grouped, and each group is then judged as a whole.
DOUBTFUL = 0.4
# Among very few usages, even one or two may show a sense.
USAGES_PER_WITNESS = 8


class Judge(NamedTuple):
    layers: Mapping[str, Floats]
    """The weights of `usage_scores`."""
    cut: float
    """Doubtful usages form groups while their mean likeness is at least this."""
    allowance: Floats
    """The weights of `entry_signs`, for the strength that a tenth of complete entries reach by chance."""

    def probabilities(self, signs: Floats) -> Floats:
        """For each usage: of each sense, and then of none."""
        from scipy.special import expit, softmax

        senses, none = usage_scores(signs, self.layers, np, softmax)
        novelty = expit(none)[:, None]
        return np.hstack([senses * (1 - novelty), novelty], dtype=np.float64).round(6)

    def novelty(self, probabilities: Floats, labels: Ints) -> Floats:
        """For each group. It is above a half if the group is likelier new than not, and stronger than chance allows."""
        from scipy.special import expit

        usual = max(float(self.allowance @ entry_signs(probabilities)), 0)
        return np.asarray(expit(strengths(probabilities, labels) - usual)).round(6)


def usage_scores(signs: Any, layers: Mapping[str, Any], library: Any, softmax: Any) -> tuple[Any, Any]:
    """Each sense's probability if there is one, and the log odds that there is none. NumPy runs it, and torch fits it.

    One small layer reads each usage beside each sense. "None" is judged from what it saw in the likeliest senses.
    """
    standard = (signs - layers["mean"]) / layers["deviation"]
    hidden = library.tanh(standard @ layers["pair"] + layers["pair_bias"])
    senses = softmax(hidden @ layers["sense"] + standard @ layers["direct"], -1)
    pooled = (hidden * senses[..., None]).sum(-2)
    return senses, library.tanh(pooled @ layers["pooled"] + layers["pooled_bias"]) @ layers["none"] + layers[
        "none_bias"
    ]


def fewest_witnesses(usages: int, min_size: int) -> int:
    return min(min_size, math.ceil(usages / USAGES_PER_WITNESS))


def grouped(probabilities: Floats, likeness: Floats, cut: float, min_size: int) -> Ints:
    """Each usage's likeliest sense, or a number above those for a group of doubtful usages that are alike."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    labels = probabilities[:, :-1].argmax(axis=1)
    doubtful = np.flatnonzero(probabilities[:, -1] >= DOUBTFUL)
    groups = np.zeros(len(doubtful), dtype=np.intp)
    if len(doubtful) > 1:
        distances = squareform(2 - likeness[np.ix_(doubtful, doubtful)], checks=False).round(5)
        groups = fcluster(linkage(distances, "average"), 2 - cut, "distance")
    is_kept = np.bincount(groups)[groups] >= fewest_witnesses(len(labels), min_size)
    labels[doubtful[is_kept]] = probabilities.shape[1] + groups[is_kept]
    return np.asarray(labels)


def strengths(probabilities: Floats, labels: Ints) -> Floats:
    """For each group, its usages' mean log odds that no sense fits."""
    from scipy.special import logit

    odds = logit(probabilities[:, -1].clip(1e-3, 1 - 1e-3))
    return np.asarray(np.bincount(labels, weights=odds) / np.bincount(labels))


def entry_signs(probabilities: Floats) -> Floats:
    """A short entry leaves more usages in doubt, and many usages give more chances of an odd group."""
    usages, outcomes = probabilities.shape
    return np.array([math.log(outcomes - 1), math.log(usages), 1])


@cache
def fitted_judge(group: str) -> Judge:
    fit = json.loads(FITTED.read_bytes())[group]
    layers = {name: np.array(values, dtype=np.float32) for name, values in fit["layers"].items()}
    return Judge(layers, fit["cut"], np.array(fit["allowance"]))


def is_sizeable(labels: Ints, min_size: int) -> Ints:
    """For each group."""
    return np.asarray(np.bincount(labels) >= fewest_witnesses(len(labels), min_size))
