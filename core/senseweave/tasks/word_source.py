"""The corpus behind a workbench, which gives a word's senses as the command that made the result would."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from senseweave.base.runtime import Paths
from senseweave.components.registry import registry
from senseweave.data.dataset import Dataset
from senseweave.senses.saved import SavedResult
from senseweave.spec.preset import Preset
from senseweave.spec.spec import SpecLike
from senseweave.tasks.induce import induce_dataset
from senseweave.tasks.induction import Induction
from senseweave.tasks.novel import novel_dataset
from senseweave.tasks.open_corpus import OpenCorpus
from senseweave.tasks.plan import PRESET_OPTIONS, Plan

# These describe the files of a result's own corpus, and say nothing of another.
OF_ONE_CORPUS = ("reader", "encoding", "where", "vectors", "inputs_are_periods")


class WordSource(OpenCorpus):
    @property
    def most_usages(self) -> int | None:
        return self._plan.data.max_usages

    def dataset_of(self, word: str, most: int | None = None) -> Dataset:
        return self._collection.dataset(words=[word], words_file=None, max_usages=most or self.most_usages)

    def senses_of(self, word: str, most: int | None, as_novel: bool) -> Induction:
        self._index_if_needed()
        dataset = self.dataset_of(word, most)
        if as_novel:
            return novel_dataset(dataset, self._collection.lexicon, self._plan, None, self._runtime)
        return induce_dataset(dataset, self._plan, self._runtime)


def settings_of(saved: SavedResult, corpus: Paths | None) -> dict[str, Any]:
    """The result's data settings, without the files that are gone."""
    data = {name: value for name, value in saved.data.items() if name not in ("words", "words_file", "gold")}
    for name in ("path", "background"):
        if not all(Path(path).exists() for path in data.get(name, [])):
            data[name] = []
    if data.get("dictionary") and not Path(data["dictionary"]).exists():
        del data["dictionary"]
    if corpus is not None and _resolved(corpus) != _resolved(data["path"]):
        data = {name: value for name, value in data.items() if name not in OF_ONE_CORPUS}
    if corpus is not None:
        data["path"] = corpus
    return {name: value for name, value in data.items() if value not in (None, [], {})}


def preset_of(saved: SavedResult, data: Mapping[str, Any]) -> SpecLike:
    """By its name if that gives the result's pipeline, since a preset also brings a linker."""
    if saved.preset in registry().names(Preset):
        if saved.is_of_novel or any(data.get(option) is not None for option in PRESET_OPTIONS):
            return saved.preset
        if Plan.make(saved.preset, {"path": "."}).method(saved.language).as_spec() == saved.pipeline:
            return saved.preset
    return {"pipeline": saved.pipeline}


def _resolved(paths: Any) -> object:
    listed = [paths] if isinstance(paths, str | Path) else paths
    if not isinstance(listed, list | tuple) or not all(isinstance(path, str | Path) for path in listed):
        return None
    return [Path(path).resolve() for path in listed]
