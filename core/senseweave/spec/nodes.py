"""Spec values that remember where they were written, read from YAML or from Python objects."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from senseweave.base import limits
from senseweave.base.errors import SpecError, unknown
from senseweave.base.files.sources import single_source
from senseweave.spec import in_memory

# YAML 1.2's scalars. PyYAML's own would read `no` as false and `1e-3` as text.
INTEGER = re.compile(r"[-+]?(0|[1-9]\d{0,30})")
FLOAT = re.compile(r"[-+]?(\d+\.\d*|\.\d+|\d+(?=[eE]))([eE][-+]?\d+)?")
CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
# Where a list of dicts is a table, and where a dict of arrays is vectors by id.
DATA_PLACE = r"(argument|spec\.data|spec\.datasets\.[^.]+)"
TABLE_PLACE = re.compile(rf"{DATA_PLACE}(\.(path|background|gold|dictionary|vectors(\..+)?))?|.*\.outside\..+")
KEY_PLACE = re.compile(rf"{DATA_PLACE}\.gold|.*\.outside\..+")
VECTORS_PLACE = re.compile(rf"{DATA_PLACE}\.vectors(\..+)?")


@dataclass(frozen=True)
class Node:
    value: Any
    """A scalar, a list of nodes, or a dict of nodes."""
    place: str
    folder: Path
    """What relative paths start from."""
    typed: str | None = None
    """An unquoted scalar as it was written."""

    def error(self, message: str) -> SpecError:
        return SpecError(f"{self.place}: {message}")

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        return [child.plain() for child in self.value] if isinstance(self.value, list) else self.value

    def holding(self, value: Any) -> "Node":
        return replace(self, value=value, typed=None)

    def mapping(self, what: str, keys: Collection[str] | None = None) -> dict[str, "Node"]:
        """The entries. If `keys` are given, no others are allowed, and hyphens may stand for underscores."""
        if self.value is None:
            return {}
        if not isinstance(self.value, dict):
            raise self.error(f"{what} must be a map of names to values, not {self.describe()}.")
        if keys is None:
            return dict(self.value)
        entries = {}
        for key, child in self.value.items():
            name = key.lower().replace("-", "_") if key not in keys else key
            if name not in keys:
                raise child.error(f"in {what}, " + unknown("key", key, keys))
            if name in entries:
                raise child.error(f"'{name}' is given twice in {what}. Remove one.")
            entries[name] = child
        return entries

    def items(self) -> list["Node"]:
        """A list's items. A lone value counts as a list of one."""
        return list(self.value) if isinstance(self.value, list) else [] if self.value is None else [self]

    def text(self, what: str) -> str:
        if self.typed:
            return self.typed
        if not isinstance(self.value, str | Path) or not str(self.value).strip():
            raise self.error(f"{what} must be text, not {self.describe()}.")
        return str(self.value).strip()

    def describe(self) -> str:
        kinds = {dict: "a map", list: "a list", type(None): "empty"}
        return kinds.get(type(self.value), repr(self.value)[:60])


def from_python(value: Any, place: str = "spec", depth: int = 0) -> Node:
    if depth > limits.SPEC_DEPTH:
        raise SpecError(f"the spec is nested deeper than the limit of {limits.SPEC_DEPTH}.")
    value = _plain(value, place)
    if isinstance(value, Mapping):
        value = {str(key): from_python(child, f"{place}.{key}", depth + 1) for key, child in value.items()}
    elif isinstance(value, list | tuple | range):
        value = [from_python(child, f"{place}[{number}]", depth + 1) for number, child in enumerate(value)]
    return Node(value, place, Path())


def _plain(value: Any, place: str) -> Any:
    """Tables become files, and NumPy's values Python's."""
    if in_memory.is_frame(value) or (in_memory.is_rows(value) and TABLE_PLACE.fullmatch(place)):
        return in_memory.table_file(value, is_key=bool(KEY_PLACE.fullmatch(place)))
    if VECTORS_PLACE.fullmatch(place) and in_memory.is_vectors_by_id(value):
        return in_memory.vectors_file(value)
    if isinstance(value, np.floating):
        return float(str(value))  # 0.1 in single precision is still 0.1
    if isinstance(value, np.generic):
        return value.item()
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.asarray(value)
        return list(array) if array.ndim else _plain(array[()], place)
    return value


def from_file(path: Path) -> Node:
    source = single_source(path)
    if source.packed_size > 4 * limits.SPEC_CHARACTERS or len(text := source.text()) > limits.SPEC_CHARACTERS:
        raise SpecError(f"{path}: a spec may have {limits.SPEC_CHARACTERS:,} characters at most. Is this a data file?")
    try:
        root = yaml.compose(re.sub(r"[ \t]+$", "", text, flags=re.MULTILINE), yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        remedy = "Check the brackets, quotation marks and indentation, which must be spaces."
        raise SpecError(f"{source.at(mark and mark.line + 1)}: this is not valid YAML ({cause}). {remedy}") from error
    except RecursionError:
        raise SpecError(f"{path}: the spec is nested deeper than the limit of {limits.SPEC_DEPTH}.") from None
    if root is None:
        raise SpecError(f"{path}: the spec is empty.")
    return _Converter(path).convert(root, root.start_mark.line, 0)


class _Converter:
    def __init__(self, path: Path) -> None:
        self.path, self.values = path, 0

    def convert(self, node: yaml.Node, line: int, depth: int) -> Node:
        here = Node(None, f"{self.path}, line {line + 1}", self.path.parent)
        self.values += 1
        if depth > limits.SPEC_DEPTH or self.values > limits.SPEC_VALUES:
            raise here.error(
                f"with its aliases expanded, the spec is over the limit of {limits.SPEC_VALUES:,} values "
                f"or {limits.SPEC_DEPTH} levels."
            )
        if not re.fullmatch(r"tag:yaml\.org,2002:(str|seq|map)", node.tag):
            raise here.error(f"a spec is plain data, so it cannot have the tag '{node.tag}'. Remove it.")
        if isinstance(node, yaml.ScalarNode):
            return (
                here.holding(node.value) if node.style else replace(here, value=_scalar(node.value), typed=node.value)
            )
        if isinstance(node, yaml.SequenceNode):
            return here.holding([self.convert(item, item.start_mark.line, depth + 1) for item in node.value])
        entries: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        for key, value in node.value:
            child = self.convert(value, key.start_mark.line, depth + 1)
            if not isinstance(key, yaml.ScalarNode):
                raise child.error("a key must be a plain name.")
            if key.value in entries:
                raise child.error(f"'{key.value}' is given twice. Remove or rename one.")
            if key.value == "<<":
                for parent in reversed(child.items()):
                    inherited |= parent.mapping("what '<<' merges")
            else:
                entries[key.value] = child
        return here.holding(inherited | entries)


def _scalar(text: str) -> object:
    if INTEGER.fullmatch(text):
        return int(text)
    return float(text) if FLOAT.fullmatch(text) else CONSTANTS.get(text.lower(), text)
