from collections.abc import Sequence

from senseweave import Background, Component, Usage, View, hookimpl, param
from senseweave.toolkit import Vectors


class Adjacent(View):
    """The surface form and part of speech at each position beside the target (Nakanishi 2011).

    Kuoka's earlier form is `window: 1, pos_weight: 1`.
    """

    window: int = param(2, "Tokens on each side.", ge=1)
    surface_weight: float = param(1.0, "The weight of a surface form.", ge=0)
    pos_weight: float = param(0.5, "The weight of a part of speech.", ge=0)

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        return [
            {f"{token.offset:+d} {token.surface}": self.surface_weight for token in tokens}
            | {f"{token.offset:+d}/{token.tag}": self.pos_weight for token in tokens}
            for tokens in (usage.context(self.window) for usage in usages)
        ]


@hookimpl
def register_components() -> list[type[Component]]:
    return [Adjacent]
