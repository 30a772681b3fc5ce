"""The record that lets a result be reproduced: the resolved spec, data hashes and versions."""

from collections.abc import Iterable, Mapping
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from senseweave.base.feedback import log
from senseweave.base.fingerprint import path_digest
from senseweave.base.version import __version__
from senseweave.clustering.view import View
from senseweave.components.component import Component
from senseweave.data.dataset import Dataset
from senseweave.spec.spec import FORMAT_VERSION, Spec

LIBRARIES = (
    "numpy", "scipy", "scikit-learn", "gensim", "numba", "sudachipy", "sudachidict-core", "textblob",
    "lemminflect", "simplemma", "onnxruntime", "tokenizers", "torch", "transformers", "peft", "spacy", "rjieba",
    "kiwipiepy",
)  # fmt: skip


def resolved_spec(
    spec: Spec, dataset: Dataset, sections: Mapping[str, Any], components: Iterable[Component]
) -> dict[str, Any]:
    """The spec with every default filled in. `sections` are those that the task has resolved itself."""
    record = provenance(dataset, components)
    warn_of_changes(spec.provenance, record)
    return {"version": FORMAT_VERSION, "data": resolved_data(dataset), **sections, "provenance": record}


def resolved_data(dataset: Dataset) -> dict[str, Any]:
    found = {"language": dataset.language, "analyzer": dataset.background.recipe.analyzer}
    return dataset.settings.model_copy(update=found).model_dump(mode="json")


def provenance(dataset: Dataset, components: Iterable[Component]) -> dict[str, Any]:
    used = [dataset.background.recipe.analyzer, *components]
    models: dict[str, str] = {}
    for view in used:
        if isinstance(view, View):
            with view.blamed():
                models |= view.models(dataset.language)
    libraries = {}
    for name in LIBRARIES:
        try:
            libraries[name] = version(name)
        except PackageNotFoundError:
            continue
    return {
        "data": dict(dataset.hashes),
        "plugins": dict(sorted({f"{each.kind} {each.name}": _version(each) for each in used}.items())),
        "models": dict(sorted(models.items())),
        "libraries": {"senseweave": __version__, **libraries},
    }


def warn_of_changes(recorded: Mapping[str, Any], current: Mapping[str, Any]) -> None:
    for section, entries in current.items():
        earlier = recorded.get(section)
        for name, value in entries.items():
            if isinstance(earlier, dict) and earlier.get(name, value) != value:
                log.warning("%s has changed since this spec was resolved: %s, now %s.", name, earlier[name], value)


def _version(component: Component) -> str:
    file = Path(component.origin())
    return f"{file}, sha256 {path_digest(file)}" if file.suffix == ".py" and file.is_file() else component.origin()
