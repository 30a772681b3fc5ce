"""The `split` section: which words teach, which choose among candidates, and which are scored."""

from typing import Any, Self

from pydantic import model_validator

from senseweave.base.files.sources import single_source
from senseweave.components.component import param
from senseweave.data.settings import Settings
from senseweave.spec.components import parse_model, parse_path
from senseweave.spec.nodes import Node

ROLES = ("train", "dev", "test")


class SplitSettings(Settings):
    train: float | list[str] | None = param(None, "The words that learning steps see: a share, a list or a file.")
    dev: float | list[str] | None = param(None, "The words on which `tune` chooses. By default, the training words.")
    test: float | list[str] | None = param(None, "The words that are scored. By default, all the others.")
    folds: int = param(5, "With none of those, each fold of words is scored after learning from the rest.", ge=2)
    seed: int = param(0, "Seeds the shares and the folds.")

    @property
    def is_fixed(self) -> bool:
        return any(getattr(self, role) is not None for role in ROLES)

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        shares = [share for share in (self.train, self.dev, self.test) if isinstance(share, float)]
        if not all(0 < share < 1 for share in shares) or sum(shares) > 1 + 1e-9:
            raise ValueError("each share must lie between 0 and 1, and together they may not pass 1")
        return self


def parse_split(node: Node) -> SplitSettings:
    entries = node.mapping("'split'", SplitSettings.model_fields)
    ready: dict[str, Any] = {}
    for role in ROLES:
        given = entries.get(role, node.holding(None))
        if isinstance(given.value, list):
            ready[role] = [item.text("a word") for item in given.items()]
        elif isinstance(given.value, int | float):
            ready[role] = float(given.value)
        elif given.value is not None:
            lines = (line.strip() for line in single_source(parse_path(given)).lines())
            ready[role] = [line for line in lines if line and not line.startswith("#")]
    return parse_model(SplitSettings, node, "'split'", **ready)
