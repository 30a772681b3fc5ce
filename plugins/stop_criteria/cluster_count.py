from senseweave import Component, Evidence, StopCriterion, Tree, hookimpl, param


class ClusterCount(StopCriterion):
    """Stop at a fixed number of clusters."""

    clusters: int = param(10, "How many clusters to leave.", ge=1)

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        return tree.merges_for(self.clusters)


@hookimpl
def register_components() -> list[type[Component]]:
    return [ClusterCount]
