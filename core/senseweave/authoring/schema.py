"""A JSON Schema for specs, with which editors complete and check them."""

from typing import Any

from senseweave.authoring.catalogue import parameter_schema
from senseweave.components.component import Component
from senseweave.components.registry import registry
from senseweave.data.settings import DataSettings
from senseweave.spec.settings import CompareSettings
from senseweave.spec.spec import FORMAT_VERSION, OWN_SECTIONS
from senseweave.spec.split import ROLES, SplitSettings

Schema = dict[str, Any]
TEXT = {"type": "string"}
KINDS = (
    "view",
    "normalizer",
    "combiner",
    "clusterer",
    "stop-criterion",
    "refiner",
    "selector",
    "preset",
    "metric",
    "reader",
    "analyzer",
    "linker",
    "verb-method",
)


def spec_schema() -> Schema:
    """Covers every installed plugin."""
    definitions: Schema = {}
    for kind in KINDS:
        classes = [cls for cls in registry().classes(Component) if cls.kind == kind]
        definitions[kind] = {"anyOf": [form for cls in classes for form in _forms(cls, definitions)]}
    parts = {
        "preset": _ref("preset"),
        "views": {"anyOf": [_one_or_more(_ref("view")), _map_of(_ref("view"))]},
        **{kind: _ref(kind) for kind in ("normalizer", "combiner", "clusterer")},
        "stop": _ref("stop-criterion"),
        "refine": _one_or_more(_ref("refiner")),
    }
    dotted: Schema = {"patternProperties": {r"^(views|normalizer|combiner|clusterer|stop)\.": {}}}
    among = {
        "among": {"anyOf": [{"type": "array", "items": {"type": "string"}}, _map_of(_ref("pipeline"))]},
        "grid": _ref("grid"),
    }
    choices = {
        "select": _object({"by": _ref("selector"), **among}),
        "tune": _object({"metric": _ref("metric"), "folds": {"type": "integer", "minimum": 2}, **among}),
    }
    definitions["pipeline"] = {"anyOf": [_object(parts | choices) | dotted, _ref("preset")]}
    axes = {key: {"anyOf": [_one_or_more(part), _map_of(part)]} for key, part in parts.items()}
    definitions["grid"] = _object(axes) | dotted
    data, compare = (dict(model.model_json_schema()["properties"]) for model in (DataSettings, CompareSettings))
    data |= {
        key: _one_or_more({"type": "string"}) | {"description": data[key]["description"]}
        for key in ("path", "background", "words")
    }
    data |= {kind: {"anyOf": [_ref(kind), {"type": "null"}]} for kind in ("reader", "analyzer")}
    data["vectors"] = {"anyOf": [TEXT, _map_of(TEXT)], "description": data["vectors"]["description"]}
    split = dict(SplitSettings.model_json_schema()["properties"])
    for role in ROLES:
        split[role]["anyOf"].append(TEXT)
    figures = _map_of({"type": "number"})
    answers = _object({"path": TEXT, "system": {"type": ["string", "null"]}, "scores": figures})
    compare["metrics"] = _one_or_more(_ref("metric"))
    sections: Schema = {
        "version": {"const": FORMAT_VERSION},
        "data": {"anyOf": [_object(data), data["path"]]},
        "split": _object(split),
        "pipeline": _ref("pipeline"),
        "grid": _ref("grid"),
        "variants": _map_of(_ref("pipeline")),
        "outside": _map_of({"anyOf": [TEXT, answers]}),
        "linker": _ref("linker"),
        "verbs": _object(
            {
                "verb": _one_or_more({"type": "string"}),
                "case": {"type": "string"},
                "systems": _map_of(_ref("verb-method")),
            }
        ),
        "compare": _object(compare),
        "published": _map_of(figures),
        "provenance": {"type": "object"},
    }
    dataset = {"anyOf": [_object(data | {key: sections[key] for key in OWN_SECTIONS}), data["path"]]}
    sections["datasets"] = {"anyOf": [_map_of(dataset), _one_or_more(TEXT)]}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_object(sections), "$defs": definitions}


def _forms(cls: type[Component], definitions: Schema) -> list[Schema]:
    """A component is a map with `use`, or a bare name if no parameter is required."""
    schema = parameter_schema(cls)
    definitions |= schema.get("$defs", {})
    name = {"const": cls.name, "description": schema.get("description", "")}
    as_map = _object({"use": name, **schema.get("properties", {})}) | {"required": ["use", *schema.get("required", [])]}
    return [as_map] if schema.get("required") else [name, as_map]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _map_of(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _one_or_more(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}
