"""A whole spec, validated before any work is done."""

import copy
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from senseweave.base.errors import unknown
from senseweave.base.fingerprint import begin_call
from senseweave.base.runtime import StrPath
from senseweave.data.settings import DataSettings
from senseweave.scoring.metric import Metric
from senseweave.scoring.protocol import Protocol
from senseweave.spec.components import absolute_path, parse_component, parse_model
from senseweave.spec.nodes import Node, from_file, from_python
from senseweave.spec.outside import parse_figures
from senseweave.spec.settings import CompareSettings, parse_data
from senseweave.spec.systems import SystemBuilder

SpecLike = StrPath | Mapping[str, Any]

SECTIONS = (
    "version", "data", "datasets", "split", "pipeline", "grid", "variants", "outside", "linker", "verbs", "compare",
    "published", "provenance",
)  # fmt: skip
OWN_SECTIONS = ("split", "variants", "outside", "published", "provenance")
RESERVED = ("all", "clusters", "figures", "inputs", "system")
FORMAT_VERSION = 1


class Spec:
    """A spec's sections. Systems are built for a language, since presets depend on it."""

    def __init__(self, given: SpecLike) -> None:
        begin_call()
        self.root = from_python(given) if isinstance(given, Mapping) else from_file(Path(given))
        self.sections = self.root.mapping("the spec", SECTIONS)
        version = self.section("version")
        if version.value not in (None, FORMAT_VERSION):
            raise version.error(f"this release reads specs of version {FORMAT_VERSION}. Upgrade senseweave.")

    def data(self, changes: Mapping[str, Any], for_other_input: bool = False) -> DataSettings:
        """The `data` section, with values from the command line or from Python in place of its own.

        Where the spec is only a preset, what picks among its own data's usages does not carry over.
        """
        node = self.section("data")
        is_map = isinstance(node.value, dict) or node.value is None
        entries = node.mapping("'data'", DataSettings.model_fields) if is_map else {"path": node}
        given = from_python({key: value for key, value in changes.items() if value is not None}, "argument")
        replaced = given.mapping("the arguments", DataSettings.model_fields)
        dropped = set()
        if for_other_input:
            dropped = {"words", "words_file", "gold", "grain", "max_usages", "reader", "where", "encoding"}
        elif "words" in replaced or "words_file" in replaced:
            dropped = {"words", "words_file"}
        entries = {key: child for key, child in entries.items() if key not in dropped}
        return parse_data(node.holding(entries | replaced))

    def builder(self, language: str | None) -> SystemBuilder:
        begin_call()  # an open corpus serves many calls from one spec
        return SystemBuilder(self.sections, self.root, language or "en")

    def compare(self, systems: Collection[str]) -> tuple[CompareSettings, dict[str, Metric]]:
        """The settings, and the metrics by name. The number of clusters is always among them."""
        node = self.section("compare")
        entries = node.mapping("'compare'", CompareSettings.model_fields)
        settings = parse_model(CompareSettings, node, "'compare'")
        if settings.baseline not in systems:
            raise entries["baseline"].error(unknown("system", settings.baseline, systems))
        names = entries["metrics"].items() if "metrics" in entries else map(node.holding, settings.metrics)
        metrics = [parse_component(Metric, name) for name in [*names, node.holding("clusters")]]
        if settings.protocol:
            parse_component(Protocol, entries["protocol"])
        return settings, {metric.name: metric for metric in metrics}

    def published(self, systems: Collection[str], any_name: bool = False) -> dict[str, dict[str, float]]:
        """Figures from a paper, by system and metric."""
        figures = {}
        for system, node in self.section("published").mapping("'published'").items():
            if system not in systems:
                remedy = "A system that is only known by its figures goes under 'outside'."
                raise node.error(f"{unknown('system', system, systems)} {remedy}")
            figures[system] = parse_figures(node, system, any_name)
        return {system: each for system, each in figures.items() if each}

    def datasets(self) -> dict[str, "Spec"]:
        """A spec for each entry of `datasets`, whose keys replace those of `data`, or whole sections."""
        section = self.section("datasets")
        named = (
            section.value
            if isinstance(section.value, dict)
            else {item.text("a name"): item for item in section.items()}
        )
        if not named:
            raise section.error("there are no data sets. List benchmarks' names, or map your own names to data.")
        shared = self.section("data").mapping("'data' beside 'datasets'", DataSettings.model_fields)
        specs: dict[str, Spec] = {}
        for name, node in named.items():
            # The name is that of a folder of results, and of a column.
            if not re.fullmatch(r"\w[\w-]{0,60}", name) or name.lower() in (*RESERVED, *map(str.lower, specs)):
                raise node.error(
                    f"'{name}' cannot name a data set. Map a name of its own to each, in letters, digits and hyphens, "
                    f"other than {', '.join(RESERVED)}."
                )
            entries = {"path": node}
            if isinstance(node.value, dict):
                entries = node.mapping(f"data set '{name}'", [*DataSettings.model_fields, *OWN_SECTIONS])
            own = {key: entries.pop(key) for key in OWN_SECTIONS if key in entries}
            specs[name] = copy.copy(self)
            specs[name].sections = self.sections | own | {"data": node.holding(shared | entries)}
            del specs[name].sections["datasets"]
        return specs

    @property
    def provenance(self) -> Mapping[str, Any]:
        """What an earlier run recorded, if this is its resolved spec. Its paths are made those of this machine."""
        recorded = {key: node.plain() for key, node in self.section("provenance").mapping("'provenance'").items()}
        if isinstance(recorded.get("data"), dict):
            hashes = recorded["data"].items()
            recorded["data"] = {str(absolute_path(path, self.root.folder)): value for path, value in hashes}
        return recorded

    def section(self, name: str) -> Node:
        return self.sections.get(name, self.root.holding(None))
