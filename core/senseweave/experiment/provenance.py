"""The record that lets a result be reproduced: the resolved spec, data hashes and versions."""

from collections.abc import Iterable, Mapping
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import yaml

from senseweave.components.base import Component
from senseweave.data.dataset import Dataset
from senseweave.feedback import log
from senseweave.fingerprint import path_digest
from senseweave.spec.nodes import FLOAT
from senseweave.spec.settings import DataSettings
from senseweave.version import __version__

LIBRARIES = (
    "numpy", "scipy", "scikit-learn", "gensim", "numba", "sudachipy", "sudachidict-core", "textblob",
    "lemminflect", "simplemma", "torch", "transformers",
)  # fmt: skip


def resolved_data(data: DataSettings, dataset: Dataset) -> dict[str, Any]:
    found = {"language": dataset.language, "analyzer": dataset.background.recipe.analyzer}
    return data.model_copy(update=found).model_dump(mode="json")


def provenance(dataset: Dataset, components: Iterable[Component]) -> dict[str, Any]:
    used = [dataset.background.recipe.analyzer, *components]
    libraries = {}
    for name in LIBRARIES:
        try:
            libraries[name] = version(name)
        except PackageNotFoundError:
            continue
    return {
        "data": dict(dataset.hashes),
        "plugins": dict(sorted({f"{each.kind} {each.name}": _version(each) for each in used}.items())),
        "libraries": {"senseweave": __version__, **libraries},
    }


def warn_of_changes(recorded: Mapping[str, Any], current: Mapping[str, Any]) -> None:
    for section, entries in current.items():
        earlier = recorded.get(section)
        for name, value in entries.items():
            if isinstance(earlier, dict) and earlier.get(name, value) != value:
                log.warning("%s has changed since this spec was resolved: %s, now %s.", name, earlier[name], value)


def as_yaml(spec: Mapping[str, Any]) -> str:
    return yaml.dump(
        dict(spec), Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110
    )


def _version(component: Component) -> str:
    file = Path(component.origin())
    return f"{file}, sha256 {path_digest(file)}" if file.suffix == ".py" and file.is_file() else component.origin()


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


# Text such as 1e3 must be quoted, because specs read it as a number.
_Dumper.add_implicit_resolver("tag:yaml.org,2002:float", FLOAT, list("-+.0123456789"))
