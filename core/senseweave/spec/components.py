"""From spec values to validated components and settings."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from senseweave.base.errors import PluginError, SpecError, near_matches
from senseweave.components.component import Component
from senseweave.components.registry import registry
from senseweave.data.benchmark import Benchmark, data_folder
from senseweave.spec.nodes import Node, from_python

C = TypeVar("C", bound=Component)
M = TypeVar("M", bound=BaseModel)

DATA_VARIABLE = "${SENSEWEAVE_DATA}"


def component(kind: type[C], value: Any) -> C:
    """Make a component from a name, a map with `use`, a class or an instance."""
    return value if isinstance(value, kind) else parse_component(kind, from_python(value, kind.kind))


def spelt_out(node: Node, what: str) -> dict[str, Node]:
    """A component as a map with `use`, however it was given."""
    if isinstance(node.value, Component):
        given = {"use": type(node.value), **node.value.parameters()}
        return dict(from_python(given, node.place).value)
    if isinstance(node.value, list) or node.value is None:
        raise node.error(f"the {what} must be a name, or a map with 'use', not {node.describe()}.")
    entries = node.mapping(what) if isinstance(node.value, dict) else {"use": node}
    if "use" not in entries:
        example = next(iter(entries), "NAME") if len(entries) == 1 else "NAME"
        raise node.error(f"the {what} needs 'use' to name its method, as in {{use: {example}, ...}}.")
    return entries


def parse_component(kind: type[C], node: Node) -> C:
    if isinstance(node.value, kind):
        return node.value.afresh()
    entries = spelt_out(node, kind.kind)
    use = entries.pop("use")
    if isinstance(use.value, type) and issubclass(use.value, kind):
        cls = use.value
    else:
        name = use.text(f"the {kind.kind}")
        try:
            cls = registry().get(kind, name if name in registry().names(kind) else name.lower().replace("_", "-"))
        except (SpecError, PluginError) as error:
            raise type(error)(f"{use.place}: {error}") from None
    return parse_model(cls, node.holding(entries), f"{kind.kind} '{cls.name}'")


def parse_model(model: type[M], node: Node, what: str, **ready: Any) -> M:
    """Validate a map against a pydantic model. `ready` values take the place of the map's."""
    entries = node.mapping(what, model.model_fields)
    values = {
        key: _value(child, model.model_fields[key].annotation) for key, child in entries.items() if key not in ready
    }
    try:
        return model.model_validate({**values, **ready})
    except ValidationError as error:
        raise _explained(error.errors()[0], node, entries, what) from None


def parse_path(node: Node) -> Path:
    text = node.text("a path")
    path = absolute_path(text, node.folder)
    if text == "-":
        raise node.error("piped input cannot be used, since input is read more than once. Save it to a file.")
    if not path.exists():
        for cls in registry().classes(Benchmark):
            if path in (data_folder() / own for own in (cls.path, cls.gold) if own):
                raise node.error(f"there is no {path} yet. Fetch it with `senseweave data get {cls.name}`.")
        if DATA_VARIABLE in text and not os.environ.get("SENSEWEAVE_DATA"):
            raise node.error("this path uses SENSEWEAVE_DATA, which is not set. Set it to your data folder.")
        neighbours = os.listdir(path.parent) if path.parent.is_dir() else []
        if text == path.name and not path.suffix:
            neighbours += registry().names(Benchmark)
        hint = "".join(f" Did you mean {match}?" for match in near_matches(path.name, neighbours))
        raise node.error(f"there is no file or folder {path}.{hint}")
    return path


def absolute_path(text: str, folder: Path) -> Path:
    if DATA_VARIABLE in text:
        text = text.replace(DATA_VARIABLE, str(data_folder()))
    return Path(os.path.abspath(folder / os.path.expanduser(text)))


def _value(node: Node, annotation: Any) -> Any:
    """Text stays as it was typed (the word `true`), paths are resolved, and one item may stand for a list."""
    if annotation in (list[str], list[Path]):
        return [item.text("an item") if annotation == list[str] else parse_path(item) for item in node.items()]
    if node.value is not None and annotation in (Path, Path | None):
        return parse_path(node)
    if annotation == str | Path | None and isinstance(node.value, str) and _is_folder(node):
        return parse_path(node)  # a model's name, or its folder
    return node.typed if node.value is not None and node.typed and annotation in (str, str | None) else node.plain()


def _is_folder(node: Node) -> bool:
    return DATA_VARIABLE in node.value or (node.folder / node.value).is_dir()


def _explained(error: Mapping[str, Any], node: Node, entries: dict[str, Node], what: str) -> SpecError:
    key = error["loc"][0] if error["loc"] else None
    cause = error["msg"].removeprefix("Value error, ").rstrip(".")
    if error["type"] == "missing":
        return node.error(f"{what} needs a value for '{key}'.")
    if key not in entries:
        return node.error(f"in {what}, {cause}.")
    child = entries[key]
    return child.error(f"in {what}, '{key}' is {child.describe()}, but {cause.replace('Input should', 'it should')}.")
