import math

import numpy as np

from senseweave import Clusterer, Component, Evidence, Merge, Tree, hookimpl, param
from senseweave.toolkit import Floats, agglomerate

# Plain average link runs until this many times the square root of the usages are left as clusters.
OPEN_CLUSTERS = 3


class CautiousLink(Clusterer):
    """Average link in which a small cluster must differ more to stay apart, since a few of many agree by chance.

    A merge scores the mean of its pairs, plus `caution` times log(usages / size of the smaller cluster). No size is
    too small: four usages that are clearly unlike two thousand others stay a cluster.
    """

    builds_tree = True
    caution: float = param(0.2, "On the scale of the combined scores. 0 is plain average link.", ge=0)

    def cluster(self, evidence: Evidence) -> Tree:
        size = evidence.size
        plain = agglomerate(evidence, "average")
        settled = plain.merges_for(math.ceil(OPEN_CLUSTERS * math.sqrt(size)))
        sizes, merges = np.ones(size), []
        for merge in plain.merges[:settled]:
            smaller = min(sizes[merge.first], sizes[merge.second])
            merges.append(merge._replace(score=merge.score + self.caution * math.log(size / smaller)))
            sizes[merge.first] += sizes[merge.second]
        labels = plain.labels(settled)
        # A merge names each cluster by its first usage, the earlier one first.
        firsts = np.sort(np.unique(labels, return_index=True)[1])
        members = (labels[:, None] == labels[firsts]).astype(evidence.similarity.dtype)
        sums = np.asarray(members.T @ evidence.similarity @ members, dtype=np.float64)
        return Tree(size, merges + self._last_merges(sums, sizes[firsts], firsts.tolist()), "average")

    def _last_merges(self, sums: Floats, sizes: Floats, names: list[int]) -> list[Merge]:
        total, merges = sizes.sum(), []
        is_open = np.triu(np.ones(sums.shape, dtype=bool), 1)
        while is_open.any():
            scores = sums / np.outer(sizes, sizes) + self.caution * np.log(total / np.minimum.outer(sizes, sizes))
            scores = np.where(is_open, scores.round(7), -np.inf)
            first, second = divmod(int(scores.argmax()), len(sizes))
            merges.append(Merge(names[first], names[second], float(scores[first, second])))
            sums[first] += sums[second]
            sums[:, first] += sums[:, second]
            sizes[first] += sizes[second]
            is_open[second] = is_open[:, second] = False
        return merges


@hookimpl
def register_components() -> list[type[Component]]:
    return [CautiousLink]
