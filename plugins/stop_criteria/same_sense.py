import math

from senseweave import Component, Evidence, StopCriterion, Tree, hookimpl, param


class SameSense(StopCriterion):
    """Stop where two clusters' usages are unlikely to share a sense. The scores must be log odds."""

    reads_scores = True
    probability: float = param(0.3, "Clusters merge while their usages share a sense this often.", gt=0, lt=1)
    subsense_probability: float = param(0.5, "The same, for subsenses.", gt=0, lt=1)

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        return _merges_above(tree, self.probability)

    def finer_cut(self, tree: Tree, evidence: Evidence) -> int:
        return _merges_above(tree, max(self.probability, self.subsense_probability))


def _merges_above(tree: Tree, probability: float) -> int:
    odds = math.log(probability / (1 - probability))
    return next((kept for kept, merge in enumerate(tree.merges) if merge.score < odds), len(tree))


@hookimpl
def register_components() -> list[type[Component]]:
    return [SameSense]
