from senseweave import Component, Key, Protocol, hookimpl, mean_score

from ..metrics.ari import AdjustedRandIndex
from ..metrics.b_cubed import BCubedF, BCubedPrecision, BCubedRecall


class SemcorWsi(Protocol):
    """B-cubed and ARI for each word, weighted by usages."""

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        words = list(gold.beside(system).values())
        metrics = BCubedF(), BCubedPrecision(), BCubedRecall(), AdjustedRandIndex()
        return {metric.name: mean_score(metric.score, words, by_usages=True) for metric in metrics}


@hookimpl
def register_components() -> list[type[Component]]:
    return [SemcorWsi]
