"""A whole spec, validated before any work is done."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from senseweave.base.errors import unknown
from senseweave.base.runtime import StrPath
from senseweave.data.settings import DataSettings
from senseweave.scoring.metric import Metric
from senseweave.spec.components import parse_component, parse_model
from senseweave.spec.nodes import Node, from_file, from_python
from senseweave.spec.settings import CompareSettings, parse_data
from senseweave.spec.systems import System, SystemBuilder

SpecLike = StrPath | Mapping[str, Any]

SECTIONS = ("version", "data", "pipeline", "grid", "variants", "linker", "verbs", "compare", "published", "provenance")
FORMAT_VERSION = 1


class Spec:
    """A spec's sections. Systems are built for a language, since presets depend on it."""

    def __init__(self, given: SpecLike) -> None:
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
        return SystemBuilder(self.sections, self.root, language or "en")

    def compare(self, systems: Mapping[str, System]) -> tuple[CompareSettings, dict[str, Metric]]:
        """The settings, and the metrics by name. The number of clusters is always among them."""
        node = self.section("compare")
        entries = node.mapping("'compare'", CompareSettings.model_fields)
        settings = parse_model(CompareSettings, node, "'compare'")
        if settings.baseline not in systems:
            raise entries["baseline"].error(unknown("system", settings.baseline, systems))
        names = entries["metrics"].items() if "metrics" in entries else map(node.holding, settings.metrics)
        metrics = [parse_component(Metric, name) for name in [*names, node.holding("clusters")]]
        return settings, {metric.name: metric for metric in metrics}

    def published(self, systems: Collection[str], any_name: bool = False) -> dict[str, dict[str, float]]:
        """Figures from a paper, by system and metric."""
        figures: dict[str, dict[str, float]] = {}
        for system, node in self.section("published").mapping("'published'").items():
            if system not in systems:
                raise node.error(unknown("system", system, systems))
            for name, figure in node.mapping(f"the figures of '{system}'").items():
                if not isinstance(figure.value, int | float):
                    raise figure.error(f"the figure for '{name}' is {figure.describe()}, but it should be a number.")
                metric = name if any_name else parse_component(Metric, figure.holding(name)).name
                figures.setdefault(system, {})[metric] = figure.value
        return figures

    @property
    def provenance(self) -> Mapping[str, Any]:
        """What an earlier run recorded, if this is its resolved spec."""
        return {key: node.plain() for key, node in self.section("provenance").mapping("'provenance'").items()}

    def section(self, name: str) -> Node:
        return self.sections.get(name, self.root.holding(None))
