import math
import warnings

import numpy as np

from senseweave import Clusterer, Component, Evidence, hookimpl, param
from senseweave.toolkit import Floats


class Buckshot(Clusterer):
    """Average link on a sample of sqrt(kn) usages seeds EM over all of them (Schütze 1998).

    EM fits Gaussians with diagonal covariances to the views' unit vectors, and gives graded memberships.
    """

    clusters: int = param(10, "k.", ge=1)
    smoothing: float = param(0.5, "Each variance is raised by this share of the data's mean variance.", gt=0)
    seed: int = param(0, "Seeds the sample.", ge=0)

    def cluster(self, evidence: Evidence) -> Floats:
        from scipy.cluster.hierarchy import fcluster, linkage
        from sklearn.mixture import GaussianMixture

        size, points = evidence.size, evidence.points
        variance = float(points.var(axis=0).mean())
        if size < 2 or variance < 1e-12:
            return np.ones((size, 1))
        drawn = np.random.default_rng(self.seed).permutation(size)[: math.ceil(math.sqrt(self.clusters * size))]
        distances = np.maximum(1 - evidence.cosines[np.ix_(drawn, drawn)], 0)[np.triu_indices(len(drawn), 1)]
        seeds = fcluster(linkage(distances, "average"), self.clusters, "maxclust")
        means = np.array([points[drawn[seeds == seed]].mean(axis=0) for seed in np.unique(seeds)])
        model = GaussianMixture(
            len(means),
            covariance_type="diag",
            reg_covar=self.smoothing * variance,
            init_params="random",  # overridden by the three values below
            weights_init=np.full(len(means), 1 / len(means)),
            means_init=means,
            precisions_init=np.full(means.shape, 1 / variance),
            random_state=self.seed,
        )
        with warnings.catch_warnings(action="ignore"):
            return np.asarray(model.fit(points).predict_proba(points))


@hookimpl
def register_components() -> list[type[Component]]:
    return [Buckshot]
