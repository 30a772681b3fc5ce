from senseweave import Component, Evidence, StopCriterion, Tree, hookimpl, param


class MergeCount(StopCriterion):
    """Stop after a fixed number of merges."""

    merges: int = param(..., "How many merges to make.", ge=0, examples=[10])

    def cut(self, tree: Tree, evidence: Evidence) -> int:
        return min(self.merges, len(tree))


@hookimpl
def register_components() -> list[type[Component]]:
    return [MergeCount]
