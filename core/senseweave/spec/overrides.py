"""Changing a pipeline's spec: by variants, by dotted keys, and by the cells of a grid."""

import itertools
import math

from senseweave.base import limits
from senseweave.base.errors import unknown
from senseweave.components.component import Component
from senseweave.spec.components import spelt_out
from senseweave.spec.nodes import Node

Parts = dict[str, Node]

DEFAULTS = {"normalizer": "z-score", "combiner": "max", "clusterer": "agglomerative", "stop": "count-and-size"}
PARTS = ("preset", "views", *DEFAULTS, "refine", "select", "tune")


def labelled_views(node: Node) -> Parts:
    """Views by label. In a list, each view's label is its name."""
    if isinstance(node.value, dict) and "use" not in node.value:
        return dict(node.value)
    views = {}
    for item in node.items():
        if (label := _name(spelt_out(item, "view")["use"])) in views:
            raise item.error(f"two views are called '{label}'. Write the views as a map, with a label for each.")
        views[label] = item
    return views


def overridden(base: Parts, changes: Parts) -> Parts:
    """A whole part is replaced, never merged. A dotted key such as `stop.clusters` sets one value inside it."""
    parts = dict(base)
    for key, node in sorted(changes.items(), key=lambda change: change[0].count(".")):
        part, *path = key.split(".")
        if (part := part.lower()) not in PARTS or (path and part not in ("views", *DEFAULTS)):
            raise node.error(unknown("part of a pipeline", key, PARTS))
        if not path:
            parts[part] = node
        elif part == "views":
            views = labelled_views(parts.get(part, node.holding(None)))
            if path[1:] and path[0] not in views:
                raise node.error(unknown("view label", path[0], views))
            views[path[0]] = _with_parameter(views[path[0]], "view", path[1:], node) if path[1:] else node
            parts[part] = node.holding(views)
        else:
            parts[part] = _with_parameter(parts.get(part, node.holding(DEFAULTS[part])), part, path, node)
    return parts


def grid_cells(grid: Node) -> dict[str, Parts]:
    """The changes that make each cell, under the cell's name."""
    axes = {key: _axis(key, node) for key, node in grid.mapping("a grid").items()}
    if (count := math.prod(map(len, axes.values()))) > limits.SYSTEMS:
        raise grid.error(f"this grid has {count:,} cells, over the limit of {limits.SYSTEMS:,}. Shorten its lists.")
    combinations = itertools.product(*(axis.items() for axis in axes.values())) if axes else ()
    return {
        " / ".join(name for name, _ in cell): dict(zip(axes, (node for _, node in cell), strict=True))
        for cell in combinations
    }


def _with_parameter(target: Node, what: str, path: list[str], value: Node) -> Node:
    return _with_value(target.holding(spelt_out(target, what)), [path[0].replace("-", "_"), *path[1:]], value)


def _with_value(target: Node, path: list[str], value: Node) -> Node:
    if not path:
        return value
    entries = target.mapping(f"what holds '{path[0]}'")
    key = next((key for key in entries if key.replace("-", "_") == path[0]), path[0])
    return target.holding({**entries, key: _with_value(entries.get(key, value.holding(None)), path[1:], value)})


def _axis(key: str, node: Node) -> Parts:
    """An axis is a list of values, or a map that gives each value a name."""
    if isinstance(node.value, dict) and "use" not in node.value:
        values = dict(node.value)
    else:
        values = {}
        for item in node.items():
            name = _name(item)
            if "." in key:
                name = f"{key.rpartition('.')[2]}={name}"
            if name in values:
                raise item.error(f"'{name}' is in this list twice. Remove one, or write a map of names to values.")
            values[name] = item
    if not values:
        raise node.error(f"the grid has no values for '{key}'. List some, or remove it.")
    return values


def _name(node: Node) -> str:
    value = node.value
    if isinstance(value, Component):
        return value.display_name
    if isinstance(value, type) and issubclass(value, Component):
        return value.name
    if isinstance(value, list):
        return "+".join(map(_name, value)) or "nothing"
    if isinstance(value, float):
        return str(float(f"{value:.12g}"))  # without the noise that numpy.linspace leaves
    if not isinstance(value, dict):
        return str(value).lower() if isinstance(value, bool) else str(value)
    settings = ", ".join(f"{key}={_name(child)}" for key, child in value.items() if key != "use")
    if "use" not in value:
        return settings
    return f"{_name(value['use'])}({settings})" if settings else _name(value["use"])
