"""What normalizers, combiners and stop criteria share: they may learn from the gold senses of training words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from senseweave.components.component import Component

if TYPE_CHECKING:
    from senseweave.clustering.learning import TrainingWord


class Learnable(Component):
    def learn(self, words: Sequence["TrainingWord"]) -> Self:
        """A copy that holds what these words teach, best as parameters. It is only used on other words."""
        return self

    @property
    def needs_training(self) -> bool:
        """By default, whether the class defines `learn`."""
        return type(self).learn is not Learnable.learn
