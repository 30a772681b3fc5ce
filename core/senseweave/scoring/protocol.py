"""The kind of plugin that scores a whole key."""

from abc import abstractmethod

from senseweave.components.component import Component
from senseweave.scoring.key import Key


class Protocol(Component):
    """Scores a whole key the way a shared task does."""

    kind = "protocol"

    @abstractmethod
    def score(self, gold: Key, system: Key) -> dict[str, float]:
        """Scores under kebab-case names."""

    def scored_part(self, gold: Key) -> Key:
        """The usages that a system must answer."""
        return gold
