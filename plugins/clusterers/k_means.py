import warnings

import numpy as np

from senseweave import Clusterer, Component, Evidence, hookimpl, param
from senseweave.toolkit import Ints


class KMeans(Clusterer):
    """k-means on the views' unit vectors, laid end to end. The normalizer and combiner play no part."""

    clusters: int = param(10, "k.", ge=1)
    restarts: int = param(3, "The best of this many starts is kept.", ge=1)
    seed: int = param(0, "Seeds the starts.", ge=0)

    def cluster(self, evidence: Evidence) -> Ints:
        from sklearn import cluster

        points = evidence.points.round(9)
        distinct = len(np.unique(evidence.cosines.round(6), axis=0))
        model = cluster.KMeans(min(self.clusters, distinct), n_init=self.restarts, random_state=self.seed)
        with warnings.catch_warnings(action="ignore"):  # a start may end with an empty cluster
            return np.asarray(model.fit_predict(points))


@hookimpl
def register_components() -> list[type[Component]]:
    return [KMeans]
