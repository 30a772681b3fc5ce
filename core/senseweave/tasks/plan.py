"""What a command is to do: a preset or a spec, and the data settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from senseweave.base.errors import SpecError
from senseweave.base.feedback import log
from senseweave.base.fingerprint import digest
from senseweave.clustering.pipeline import Method
from senseweave.components.registry import registry
from senseweave.data.dataset import Dataset
from senseweave.data.settings import DataSettings
from senseweave.models.encoders.hub import has_neural_extra
from senseweave.senses.provenance import provenance, resolved_data
from senseweave.senses.saved import SavedResult, WordSenses
from senseweave.spec.components import component
from senseweave.spec.preset import Preset
from senseweave.spec.spec import Spec, SpecLike
from senseweave.studies.novelty.linker import Linker
from senseweave.studies.novelty.linking import spec_linker

PRESET_OPTIONS = ("adapter", "detail")


@dataclass(frozen=True)
class Plan:
    """A preset or spec and the data settings, checked before any work."""

    name: str
    spec: Spec
    data: DataSettings
    preset: Preset | None = None

    @classmethod
    def make(cls, preset: SpecLike | None, data: Mapping[str, Any]) -> "Plan":
        """`data` may also hold the settings of the preset that commands offer, such as `adapter`."""
        options = {name: data[name] for name in PRESET_OPTIONS if data.get(name) is not None}
        data = {name: value for name, value in data.items() if name not in PRESET_OPTIONS}
        preset = preset or best_installed()
        named = None
        if isinstance(preset, Mapping):
            name, spec = "custom", Spec(preset if "pipeline" in preset else {"pipeline": preset})
        elif str(preset) not in registry().names(Preset) and (Path(preset).is_file() or Path(preset).suffix):
            name, spec = Path(preset).name, Spec(preset)
        else:
            named = component(Preset, {"use": str(preset), **options})
            name, spec = named.name, Spec({"pipeline": {"preset": named}})
        if options and named is None:
            raise SpecError(f"'{min(options)}' is a setting of a named preset. In a spec, set it in the pipeline.")
        if named and not named.needs_index and data.get("full_index") is None:
            data["full_index"] = False
        plan = cls(name, spec, spec.data(data, for_other_input=True), named)
        plan.method(plan.data.language)
        spec_linker(spec)
        return plan

    def for_linking(self, language: str) -> tuple["Plan", Linker]:
        """A preset may cluster more finely when it looks for new senses."""
        if self.preset is None:
            return self, spec_linker(self.spec)
        with self.preset.blamed():
            spec = Spec(self.preset.novelty(language))
        return replace(self, spec=spec), spec_linker(spec)

    def method(self, language: str | None) -> Method:
        return self.spec.builder(language).base_method()

    def saved(self, dataset: Dataset, words: list[WordSenses]) -> SavedResult:
        method = self.method(dataset.language)
        return SavedResult(
            id=digest([(word.word, [(usage.id, usage.sense) for usage in word.usages]) for word in words]),
            language=dataset.language,
            preset=self.name,
            pipeline=method.as_spec(),
            data=resolved_data(dataset),
            provenance=provenance(dataset, method.components()),
            words=words,
        )


def best_installed() -> str:
    if has_neural_extra():
        log.info("Using the neural preset.")
        return "neural"
    log.info("Using the classic preset. The neural extra finds better senses.")
    return "classic"
