from senseweave import Component, Evidence, StopCriterion, Tree, hookimpl, param


class SimilarityThreshold(StopCriterion):
    """Stop before the first merge that scores below a threshold."""

    reads_scores = True
    threshold: float = param(..., "On the scale of the normalized and combined scores.", examples=[0.5])

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        return next((kept for kept, merge in enumerate(tree.merges) if merge.score < self.threshold), len(tree))


@hookimpl
def register_components() -> list[type[Component]]:
    return [SimilarityThreshold]
