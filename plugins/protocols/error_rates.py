from collections import Counter
from collections.abc import Mapping

import numpy as np

from senseweave import Component, Key, Protocol, hookimpl


class ErrorRates(Protocol):
    """Yokoyama's error rates: err1 is the share of the commonest gold sense that lands in another sense's cluster.

    err2 is that of the next sense, and so on. Only what was clustered counts. With as many clusters as senses, they
    are paired one to one for the least total error. Otherwise each cluster goes to its majority sense.
    """

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        by_rank: dict[str, list[float]] = {}
        for word, usages in gold.labels.items():
            senses = {usage: next(iter(labels)) for usage, labels in usages.items()}
            clusters = {usage: next(iter(labels)) for usage, labels in system.labels.get(word, {}).items()}
            for rank, error in enumerate(_error_rates(senses, clusters) if clusters else [], 1):
                by_rank.setdefault(f"err{rank}", []).append(error)
        return {name: float(np.mean(errors)) for name, errors in by_rank.items()}

    def direction(self, name: str) -> int:
        return -1


def _error_rates(gold: Mapping[str, str], clusters: Mapping[str, str]) -> list[float]:
    from scipy.optimize import linear_sum_assignment

    sizes = Counter(gold.values())
    senses = sorted(sizes, key=lambda sense: (-sizes[sense], sense))
    columns = sorted(set(clusters.values()))
    table = np.zeros((len(senses), len(columns)))
    for usage in gold.keys() & clusters.keys():
        table[senses.index(gold[usage]), columns.index(clusters[usage])] += 1
    with np.errstate(invalid="ignore"):
        shares = table / table.sum(axis=1, keepdims=True)
    owner = table.argmax(axis=0)
    if len(columns) == len(senses):
        owner = np.argsort(linear_sum_assignment(np.nan_to_num(shares), maximize=True)[1])
    return [float((shares[row] * (owner != row)).sum()) for row in range(len(senses))]


@hookimpl
def register_components() -> list[type[Component]]:
    return [ErrorRates]
