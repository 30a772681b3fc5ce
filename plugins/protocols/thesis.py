from senseweave import Component, Key, Metric, Protocol, hookimpl, mean_score

from ..metrics import ari, cluster_sizes, paired, purity, v_measure


class Thesis(Protocol):
    """Nakanishi's nine metrics, R≥2, AP and ARI, as plain means over words."""

    def score(self, gold: Key, system: Key) -> dict[str, float]:
        words = list(gold.beside(system).values())
        modules = purity, v_measure, paired, ari, cluster_sizes
        metrics = [cls() for module in modules for cls in module.register_components() if issubclass(cls, Metric)]
        return {metric.name: mean_score(metric.score, words) for metric in metrics}


@hookimpl
def register_components() -> list[type[Component]]:
    return [Thesis]
