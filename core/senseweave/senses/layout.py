"""Where usages go on the map."""

import numpy as np

from senseweave.base.arrays import Floats

FINER_AXES = 0.3
SHARPNESS = 3


def map_positions(similarity: Floats) -> Floats:
    """Classical scaling of the usages' neighbourhoods, within [-1, 1]. The senses play no part in it."""
    from scipy.sparse.linalg import svds
    from scipy.special import expit

    size = len(similarity)
    if size < 5:
        return np.column_stack([np.linspace(-1, 1, size), np.zeros(size)])
    # Raw scores put a few outliers on the axes. Shared neighbours show groups instead.
    count = max(3, size // 8)
    above = similarity - np.partition(similarity, -count, axis=1)[:, -count, None]
    near = expit(SHARPNESS * above / similarity.std(axis=1, keepdims=True, dtype=np.float64).clip(1e-9))
    near /= np.sqrt(near.sum(axis=0).clip(1))
    near -= near.mean(axis=0)
    if not near.round(9).any():
        return np.zeros((size, 2))
    left, strengths, _ = svds(near, k=4, rng=0)
    axes = (left * strengths)[:, ::-1]
    axes *= np.where((axes**3).sum(axis=0) < 0, -1, 1)
    # A tight group may be a single point on the first two axes.
    points = axes[:, :2] + FINER_AXES * axes[:, 2:]
    return np.asarray((points / np.abs(points).max()).round(3) + 0.0)
