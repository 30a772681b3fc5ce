"""The kind of plugin that is a ready-made pipeline."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from senseweave.components.component import Component


class Preset(Component):
    """A ready-made pipeline."""

    kind = "preset"
    needs_index: ClassVar[bool] = True
    """False if its views fit nothing on the background. A large corpus is then only analyzed around the usages."""

    @abstractmethod
    def pipeline(self, language: str) -> Mapping[str, Any]:
        """The `pipeline` section of a spec."""

    def novelty(self, language: str) -> Mapping[str, Any]:
        """The `pipeline` and `linker` sections with which `novel` looks for new senses."""
        return {"pipeline": self.pipeline(language), "linker": "tanaka"}
