"""Finding the senses of words, with no spec and no labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from senseweave import limits
from senseweave.clustering.pipeline import Method
from senseweave.components.lexicon import Linker
from senseweave.components.methods import Preset
from senseweave.data.dataset import Dataset
from senseweave.data.load import load_dataset
from senseweave.errors import SpecError
from senseweave.experiment.provenance import provenance, resolved_data
from senseweave.feedback import log
from senseweave.files.output import check_free
from senseweave.fingerprint import digest
from senseweave.induction.result import FILES, Induction
from senseweave.induction.rows import Assignments
from senseweave.induction.saved import SavedResult, WordSenses
from senseweave.induction.senses import Induced, find_senses, word_senses
from senseweave.registry import registry
from senseweave.runtime import Runtime, StrPath
from senseweave.scoring.keys import graded_cell
from senseweave.spec.components import component
from senseweave.spec.settings import DataSettings
from senseweave.spec.spec import Spec, SpecLike

Paths = StrPath | Sequence[StrPath]
SAMPLE = 2000


@dataclass(frozen=True)
class Plan:
    """A preset or spec and the data settings, checked before any work."""

    name: str
    spec: Spec
    data: DataSettings
    preset: Preset | None = None

    @classmethod
    def make(cls, preset: SpecLike | None, data: Mapping[str, Any], sample: int = SAMPLE) -> "Plan":
        if not 1 <= sample <= limits.CLUSTERED_USAGES:
            raise SpecError(f"the sample must be from 1 to {limits.CLUSTERED_USAGES:,} usages, not {sample:,}.")
        preset = preset or best_installed()
        named = None
        if isinstance(preset, Mapping):
            name, spec = "custom", Spec(preset if "pipeline" in preset else {"pipeline": preset})
        elif str(preset) not in registry().names(Preset) and (Path(preset).is_file() or Path(preset).suffix):
            name, spec = Path(preset).name, Spec(preset)
        else:
            named = component(Preset, str(preset))
            name, spec = named.name, Spec({"pipeline": {"preset": named}})
        plan = cls(name, spec, spec.data(data, for_other_input=True), named)
        plan.method(plan.data.language)
        spec.linker()
        return plan

    def for_linking(self, language: str) -> tuple["Plan", Linker]:
        """A preset may cluster more finely when it looks for new senses."""
        if self.preset is None:
            return self, self.spec.linker()
        with self.preset.blamed():
            spec = Spec(self.preset.novelty(language))
        return replace(self, spec=spec), spec.linker()

    def method(self, language: str | None) -> Method:
        return self.spec.builder(language).base_method()

    def saved(self, dataset: Dataset, words: list[WordSenses]) -> SavedResult:
        method = self.method(dataset.language)
        return SavedResult(
            id=digest([(word.word, [(usage.id, usage.sense) for usage in word.usages]) for word in words]),
            language=dataset.language,
            preset=self.name,
            pipeline=method.as_spec(),
            data=resolved_data(self.data, dataset),
            provenance=provenance(dataset, method.components()),
            words=words,
        )


def best_installed() -> str:
    preset = "neural" if find_spec("torch") and find_spec("transformers") else "classic"
    log.info("Using the %s preset.%s", preset, " The neural extra finds better senses." * (preset == "classic"))
    return preset


def induce(
    path: Paths,
    out: StrPath | None = None,
    *,
    preset: SpecLike | None = None,
    sample: int = SAMPLE,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> Induction:
    """Find the senses of the words of a usage table, or of `words` in a corpus. Saves them in `out` if given.

    `preset` is a name, a spec file or a pipeline as a dict. At most `sample` usages of a word are
    clustered, and the rest assigned. Other keywords are those of a spec's `data` section.
    """
    runtime, plan = runtime or Runtime(), Plan.make(preset, {"path": path, **data}, sample)
    if out is not None:
        check_free(Path(out), FILES, overwrite)
    dataset = load_dataset(plan.data, runtime)
    method = plan.method(dataset.language)
    induced = find_senses(dataset, method, sample, runtime.workers)
    saved = plan.saved(dataset, [word_senses(each, method) for each in induced])
    result = Induction(saved, _assignments(dataset, induced))
    if out is not None:
        result.save(out, overwrite)
    return result


def _assignments(dataset: Dataset, induced: Sequence[Induced]) -> Assignments:
    rows = [{position: row for row, position in enumerate(each.selected.clustered)} for each in induced]

    def cells(word: int, usage: int) -> dict[str, Any]:
        each = induced[word]
        original = each.selected.original[usage]
        how = "repeat" if original != usage else "clustered" if usage in rows[word] else "assigned"
        graded = graded_cell(each.description.memberships, rows[word][original]) if original in rows[word] else {}
        return {"cluster": int(each.labels[usage]) + 1, "how": how, **graded}

    is_graded = any(each.description.memberships is not None for each in induced)
    return Assignments(dataset, ("cluster", "how", *["memberships"] * is_graded), cells)
