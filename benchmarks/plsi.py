"""PLSI beside scikit-learn's KL NMF, run until it reaches the same likelihood, on livedoor's counts."""

import time
import warnings

import numpy as np
from sklearn.decomposition import NMF
from timing import data

import senseweave
from senseweave.data.collection import Collection
from senseweave.data.settings import DataSettings
from senseweave.models.plsi import fit_plsi


def likelihood(counts: senseweave.Matrix, documents: senseweave.Floats, words: senseweave.Floats) -> float:
    """The mean log P(word | document) of a token."""
    cells = counts.tocoo()
    joint = np.einsum("nk,nk->n", documents[cells.row], words[cells.col]) / (documents @ words.sum(axis=0))[cells.row]
    return float(cells.data @ np.log(joint.clip(1e-12)) / cells.data.sum())


if __name__ == "__main__":
    recipe = Collection(DataSettings(path=[data("ja/livedoor.tar.xz")]), senseweave.Runtime()).recipe
    counts = senseweave.Background(recipe, 15_000_000).counts(20_000).matrix.astype(np.float32)
    fit_plsi(counts[:5], 2, 1, 0)  # compiles
    start = time.perf_counter()
    words, documents = fit_plsi(counts, 50, 50, 0)
    seconds, target = time.perf_counter() - start, likelihood(counts, documents, words)
    print(f"PLSI, 50 iterations: {seconds:.1f} s, likelihood {target:.3f}")
    random = np.random.default_rng(0)
    documents, topics = (random.random(shape, np.float32) for shape in ((counts.shape[0], 50), (50, counts.shape[1])))
    seconds, iterations = 0.0, 0
    while iterations < 200 and likelihood(counts, documents, topics.T) < target:
        model = NMF(50, init="custom", solver="mu", beta_loss="kullback-leibler", max_iter=4, tol=0)
        start = time.perf_counter()
        with warnings.catch_warnings(action="ignore"):
            documents, topics = model.fit_transform(counts, W=documents, H=topics), model.components_
        seconds, iterations = seconds + time.perf_counter() - start, iterations + 4
    print(f"KL NMF, {iterations} iterations: {seconds:.1f} s, likelihood {likelihood(counts, documents, topics.T):.3f}")
