"""The clustering engine beside scikit-learn and fastcluster, on seeded mixtures of Gaussians."""

from collections.abc import Callable

import numpy as np
from timing import timed

import senseweave
from senseweave.toolkit import Floats, unit_rows


def mixture(size: int, dimensions: int, seed: int = 0) -> Floats:
    random = np.random.default_rng(seed)
    centres = random.normal(size=(8, dimensions)) + random.normal(size=dimensions)
    return (centres[random.integers(8, size=size)] + 2 * random.normal(size=(size, dimensions))).astype(np.float32)


def ours(words: int, size: int, views: int) -> Callable[[], object]:
    inputs = [np.hsplit(mixture(size, 768, word), views) for word in range(words)]
    model = senseweave.MultiViewClustering(*(("none", "max", "cluster-count", "average") if views == 1 else ()))
    model.fit(np.hsplit(mixture(min(size, 2100), 768), views))  # loads the compiled loop for this precision
    return lambda: [model.fit(each) for each in inputs]


def scikit_learn(words: int, size: int) -> Callable[[], object]:
    from sklearn.cluster import AgglomerativeClustering

    inputs = [mixture(size, 768, word) for word in range(words)]
    return lambda: [AgglomerativeClustering(10, metric="cosine", linkage="average").fit(each) for each in inputs]


def blas_and_fastcluster(size: int) -> Callable[[], object]:
    from fastcluster import linkage
    from scipy.spatial.distance import squareform

    vectors = mixture(size, 768)

    def work() -> object:
        unit = unit_rows(vectors)
        return linkage(1 - squareform(unit @ unit.T, checks=False), "average", preserve_input=False)

    return work


def half_product(size: int) -> Callable[[], object]:
    """What no exact method can do without: each pair's inner product, once."""
    vectors = mixture(size, 768)
    return lambda: [len(vectors[start : start + 512] @ vectors[start:].T) for start in range(0, size, 512)]


if __name__ == "__main__":
    for label, *job in [
        ("10,000 usages: one view of 768", ours, 1, 10_000, 1),
        ("10,000 usages: four views of 192, z-score, max with labels", ours, 1, 10_000, 4),
        ("10,000 usages: BLAS and fastcluster, one view", blas_and_fastcluster, 10_000),
        ("10,000 usages: the inner products alone", half_product, 10_000),
        ("10,000 usages: scikit-learn, one view", scikit_learn, 1, 10_000),
        ("1,000 words of 50 usages", ours, 1000, 50, 1),
        ("1,000 words of 50 usages: scikit-learn", scikit_learn, 1000, 50),
    ]:
        timed(label, *job, repeats=3)
