from senseweave import Clusterer, Component, Evidence, Tree, hookimpl, param
from senseweave.toolkit import Linkage, agglomerate


class Agglomerative(Clusterer):
    """Merge the most similar pair of clusters, again and again. The stop criterion cuts the tree."""

    builds_tree = True
    linkage: Linkage = param("centroid", "The cosine of two clusters' centroids, or the mean cosine of their members.")

    def cluster(self, evidence: Evidence) -> Tree:
        return agglomerate(evidence, self.linkage)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Agglomerative]
