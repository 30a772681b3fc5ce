"""The `outside` section: systems that were run elsewhere."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from senseweave.scoring.metric import Metric
from senseweave.spec.components import parse_component, parse_path
from senseweave.spec.nodes import Node


@dataclass(frozen=True)
class Answered:
    """A key file or an `assignments.tsv`. `system` picks one of several in it."""

    path: Path
    system: str | None

    def as_spec(self) -> dict[str, Any]:
        return {"path": str(self.path), "system": self.system}


@dataclass(frozen=True)
class Quoted:
    """A paper's figures by metric, with no answers behind them."""

    scores: dict[str, float]

    def as_spec(self) -> dict[str, Any]:
        return {"scores": self.scores}


Outside = Answered | Quoted


def parse_outside(section: Node, taken: Collection[str]) -> dict[str, Outside]:
    outside: dict[str, Outside] = {}
    for name, node in section.mapping("'outside'").items():
        if name in taken:
            raise node.error(f"another system is already called '{name}'. Rename this one.")
        entries = {"path": node}
        if isinstance(node.value, dict):
            entries = node.mapping(f"'{name}'", ("path", "system", "scores"))
        if ("path" in entries) == ("scores" in entries):
            raise node.error(f"'{name}' needs either a 'path' to its answers, or its published 'scores'.")
        if "scores" in entries:
            outside[name] = Quoted(parse_figures(entries["scores"], name))
            continue
        system = entries.get("system", node.holding(None))
        path = answers_file(parse_path(entries["path"]))
        outside[name] = Answered(path, None if system.value is None else system.text("a system's name"))
    return outside


def answers_file(path: Path) -> Path:
    """A result folder stands for its assignments."""
    return path / "assignments.tsv" if (path / "assignments.tsv").is_file() else path


def parse_figures(node: Node, system: str, any_name: bool = False) -> dict[str, float]:
    figures = {}
    for name, figure in node.mapping(f"the figures of '{system}'").items():
        if not isinstance(figure.value, int | float) or not math.isfinite(figure.value):
            raise figure.error(f"the figure for '{name}' is {figure.describe()}, but it should be a number.")
        figures[name if any_name else parse_component(Metric, figure.holding(name)).name] = figure.value
    return figures
