from senseweave import Component, Key, Protocol, hookimpl, mean_score

from ..metrics.ari import AdjustedRandIndex


class Russe(Protocol):
    """RUSSE 2018: ARI for each word, weighted by usages."""

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        return {"ari": mean_score(AdjustedRandIndex().score, list(gold.beside(system).values()), by_usages=True)}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Russe]
