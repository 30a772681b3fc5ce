"""Descriptions of the installed components, all drawn from their declarations."""

import inspect
import itertools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from senseweave.components.base import Component
from senseweave.errors import SpecError, unknown
from senseweave.registry import registry

BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
TYPES = {"object": "map", "array": "list", "string": "text", "boolean": "true or false"}
KIND_ORDER = ("view", "normalizer", "combiner", "stop-criterion", "clusterer", "refiner", "selector")


@dataclass(frozen=True)
class Parameter:
    name: str
    values: str
    default: str
    help: str


@dataclass(frozen=True)
class PluginInfo:
    kind: str
    name: str
    origin: str
    description: str
    parameters: list[Parameter]


def kind_name(given: str, kinds: Sequence[str]) -> str:
    """`stop-criterion` for stop, stop_criteria or Stop-Criterion."""
    name = given.lower().replace("_", "-").removesuffix("s")
    name = "stop-criterion" if name in ("stop", "stop-criteria") else name
    if name not in kinds:
        raise SpecError(unknown("kind of plugin", given, kinds))
    return name


def list_plugins(kind: str | None = None) -> list[PluginInfo]:
    """Describe the registered components, or those of one kind."""
    classes = registry().classes(Component)
    kinds = list(dict.fromkeys([*KIND_ORDER, *(cls.kind for cls in classes)]))
    wanted = [kind_name(kind, kinds)] if kind else kinds
    return [_describe(cls) for each in wanted for cls in classes if cls.kind == each]


def parameter_schema(cls: type[Component]) -> dict[str, Any]:
    try:
        return cls.model_json_schema()
    except Exception:  # a parameter type that JSON cannot express must not hide the other plugins
        return {"properties": {name: {} for name in cls.model_fields}}


def listing(plugins: Sequence[PluginInfo]) -> str:
    lines = []
    for kind, group in itertools.groupby(plugins, key=lambda plugin: plugin.kind):
        lines += ["", kind.upper()]
        for plugin in group:
            lines.append(f"  {plugin.name}  [{plugin.origin}]")
            lines += [f"      {line}" for line in plugin.description.splitlines()[:1]]
            lines += [f"      - {p.name} = {p.default} ({p.values}): {p.help}" for p in plugin.parameters]
    return "\n".join(lines[1:])


def _describe(cls: type[Component]) -> PluginInfo:
    parameters = [
        Parameter(
            name,
            _values(schema),
            json.dumps(schema["default"], ensure_ascii=False) if "default" in schema else "required",
            schema.get("description", ""),
        )
        for name, schema in parameter_schema(cls).get("properties", {}).items()
    ]
    return PluginInfo(cls.kind, cls.name, cls.origin(), inspect.cleandoc(cls.__doc__ or ""), parameters)


def _values(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return " or ".join(map(_values, schema["anyOf"]))
    if "enum" in schema:
        return ", ".join(map(str, schema["enum"]))
    kind = schema.get("format") or schema.get("type", "any")
    return " ".join(
        [TYPES.get(kind, kind), *(f"{sign} {schema[key]:g}" for key, sign in BOUNDS.items() if key in schema)]
    )
