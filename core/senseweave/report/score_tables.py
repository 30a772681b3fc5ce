"""An experiment's scores as text for a terminal, Markdown, LaTeX or a notebook."""

import html
import math
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tabulate import tabulate

from senseweave.base.errors import SpecError, unknown
from senseweave.report.terminal import printable
from senseweave.studies.experiment.comparison import Comparison

SIGNIFICANCE = 0.05
LATEX_SPECIALS = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}",
    **{mark: "\\" + mark for mark in "&%$#_{}"},
}  # fmt: skip
ESCAPES: dict[str, Callable[[str], str]] = {
    "terminal": printable,
    "markdown": lambda text: re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", printable(text)),
    "latex": lambda text: "".join(LATEX_SPECIALS.get(character, character) for character in printable(text)),
    "html": html.escape,
}


def figure(value: float | None, metric: str = "") -> str:
    if value is None or math.isnan(value):
        return "-"
    return f"{value:.1f}" if metric == "clusters" else f"{round(value, 3) + 0.0:.3f}"


def is_significant(row: Mapping[str, Any]) -> bool:
    return bool(row["p-holm"] < SIGNIFICANCE) and row["metric"] != "clusters"


def caption(experiment: Comparison) -> str:
    words = max(row["words"] for row in experiment.comparisons)
    weighted = ", weighted by usages" if experiment.compare.average == "usages" else ""
    return (
        f"Means over {words:,} words{weighted}. A dagger marks a difference from {experiment.compare.baseline} "
        f"(paired permutation test, Holm-corrected p below {SIGNIFICANCE})."
    )


def score_table(experiment: Comparison, style: str) -> str:
    if style not in ESCAPES:
        raise SpecError(unknown("table style", style, ESCAPES))
    escape, dagger = ESCAPES[style], r"$^\dagger$" if style == "latex" else "†"
    cells = {}
    for row in experiment.comparisons:
        cell = figure(row["score"], row["metric"])
        if is_significant(row):
            cell += dagger
        if style != "terminal" and row["metric"] != "clusters" and not math.isnan(row["low"]):
            bounds = f"[{figure(row['low'])}, {figure(row['high'])}]"
            cell += rf" {{\scriptsize {bounds}}}" if style == "latex" else f" {bounds}"
        if row.get("published") is not None:
            cell += f" ({figure(row['published'], row['metric'])})"
        cells[row["system"], row["metric"]] = cell

    def block(metrics: Sequence[str], layout: str) -> str:
        rows = [[escape(system), *(cells[system, metric] for metric in metrics)] for system in experiment.systems]
        return tabulate(rows, ["system", *map(escape, metrics)], layout, disable_numparse=True)

    note = escape(caption(experiment))
    if style != "terminal":
        note += " Brackets hold 95 percent bootstrap intervals."
    if experiment.published:
        note += " Published figures are in parentheses."
    metrics = list(experiment.metrics)
    if style == "html":
        return f"{block(metrics, 'unsafehtml')}<p>{note}</p>"
    if style == "markdown":
        return f"{block(metrics, 'github')}\n\n{note}\n"
    if style == "latex":
        return "\n".join(
            _latex_table(block(group, "latex_raw"), note) for group in _groups(metrics, lambda g: len(g) <= 4)
        )
    width = shutil.get_terminal_size((120, 24)).columns
    groups = _groups(metrics, lambda group: max(map(len, block(group, "simple").split("\n"))) <= width)
    return "\n\n".join([*(block(group, "simple") for group in groups), note])


def contribution_table(experiment: Comparison) -> str:
    """The merges won by each view, for systems that have several."""
    rows: dict[str, dict[str, str]] = {}
    for row in experiment.contributions:
        if row["scope"] == "all":
            cells = rows.setdefault(row["system"], {"merges won": printable(row["system"])})
            cells[" " + printable(row["view"])] = f"{row['merges']:,} ({row['share']:.0%})"
    return tabulate([cells for cells in rows.values() if len(cells) > 2], "keys", disable_numparse=True)


def _groups(metrics: Sequence[str], fits: Callable[[list[str]], bool]) -> list[list[str]]:
    """Split a wide table. Each part repeats the number of clusters, since most scores depend on it."""
    groups: list[list[str]] = [[]]
    for metric in metrics:
        if metric != "clusters":
            if groups[-1] and not fits([*groups[-1], metric, "clusters"]):
                groups.append([])
            groups[-1].append(metric)
    return [[*group, "clusters"] for group in groups]


def _latex_table(tabular: str, note: str) -> str:
    return f"\\begin{{table*}}\n\\centering\\footnotesize\n{tabular}\n\\caption{{{note}}}\n\\end{{table*}}\n"
