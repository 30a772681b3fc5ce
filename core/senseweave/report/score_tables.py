"""Standings as text for a terminal, Markdown, LaTeX or a notebook."""

import html
import math
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tabulate import tabulate

from senseweave.base.errors import SpecError, unknown
from senseweave.report.terminal import printable
from senseweave.scoring.standings import Rows, Standings, is_significant
from senseweave.scoring.statistics import SIGNIFICANCE

LATEX_COLUMNS = {True: 3, False: 7}  # that fit a page's width, with intervals and without
BOLD = {"terminal": "{}", "markdown": "**{}**", "latex": r"\textbf{{{}}}", "html": "<strong>{}</strong>"}
KIND_MARKS = {"trivial": " (trivial)", "published": " (published)"}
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


def digits(metric: str) -> int:
    return 1 if metric.partition("-")[0] == "clusters" else 3


def figure(value: float | None, metric: str = "") -> str:
    if value is None or math.isnan(value):
        return "-"
    return f"{round(value, digits(metric)) + 0.0:.{digits(metric)}f}"


def system_label(standings: Standings, system: str) -> str:
    return system + KIND_MARKS.get(standings.kinds[system], "")


def caption(standings: Standings) -> str:
    parts = [standings.caption]
    if any(not math.isnan(row["p"]) for row in standings.comparisons):
        parts.append(
            f"A dagger marks a difference from {standings.baseline} "
            f"(paired permutation test, Holm-corrected p below {SIGNIFICANCE})."
        )
    return " ".join(parts + standings.notes)


@dataclass(frozen=True)
class ScoreTable:
    standings: Standings
    style: str
    intervals: bool

    def __post_init__(self) -> None:
        if self.style not in ESCAPES:
            raise SpecError(unknown("table style", self.style, ESCAPES))

    def text(self, metrics: Sequence[str], label: str) -> str:
        if self.style == "html":
            return f"{self._block(metrics, 'unsafehtml')}<p>{self._note()}</p>"
        if self.style == "markdown":
            return f"{self._block(metrics, 'github')}\n\n{self._note()}\n"
        if self.style == "latex":
            if not re.fullmatch(r"[\w:./-]+", label):
                raise SpecError(f"'{label}' cannot be a LaTeX label. Use letters, digits, colons and hyphens.")
            groups = _groups(metrics, lambda group: len(group) <= LATEX_COLUMNS[self.intervals] + 1)
            labels = [label, *(f"{label}-{number}" for number in range(2, len(groups) + 1))]
            return "\n".join(map(self._latex, groups, labels))
        width = shutil.get_terminal_size((120, 24)).columns
        groups = _groups(metrics, lambda group: max(map(len, self._block(group, "simple").split("\n"))) <= width)
        return "\n\n".join([*(self._block(group, "simple") for group in groups), self._note()])

    def _note(self) -> str:
        note = ESCAPES[self.style](caption(self.standings))
        if self.style != "terminal":
            note += " The best score, trivial baselines aside, is in bold."
        if self.intervals:
            note += " Brackets hold 95 percent bootstrap intervals."
        if any(row.get("published") is not None for row in self.standings.comparisons):
            note += " Published figures are in parentheses."
        return note

    def _cell(self, system: str, metric: str, is_best: bool) -> str:
        row, is_latex = self.standings.row(system, metric), self.style == "latex"
        cell = figure(row["score"], metric)
        if is_best:
            cell = BOLD[self.style].format(cell)
        if is_significant(row):
            cell += r"$^\dagger$" if is_latex else "†"
        if self.intervals and self.standings.directions[metric] and not math.isnan(row["low"]):
            bounds = f"[{figure(row['low'])}, {figure(row['high'])}]"
            cell += rf" {{\scriptsize {bounds}}}" if is_latex else f" {bounds}"
        if row.get("published") is not None:
            cell += f" ({figure(row['published'], metric)})"
        return re.sub(r"-(?=\d)", "$-$", cell) if is_latex else cell

    def _rows(self, metrics: Sequence[str]) -> list[list[str]]:
        """The header, and then the systems with the trivial ones last."""
        escape, kinds = ESCAPES[self.style], self.standings.kinds
        best = {metric: self.standings.best(metric) for metric in metrics}
        rows = [["system", *map(escape, metrics)]]
        for system in sorted(kinds, key=lambda system: kinds[system] == "trivial"):
            cells = [self._cell(system, metric, system in best[metric]) for metric in metrics]
            rows.append([escape(system_label(self.standings, system)), *cells])
        return rows

    def _block(self, metrics: Sequence[str], layout: str) -> str:
        header, *rows = self._rows(metrics)
        return tabulate(rows, header, layout, disable_numparse=True)

    def _latex(self, metrics: Sequence[str], label: str) -> str:
        header, *lines = (" & ".join(row) + r" \\" for row in self._rows(metrics))
        trivial = list(self.standings.kinds.values()).count("trivial")
        if 0 < trivial < len(lines):
            lines.insert(-trivial, r"\midrule")
        opening = [r"% Needs \usepackage{booktabs}.", r"\begin{table*}", r"\centering\footnotesize"]
        tabular = [rf"\begin{{tabular}}{{{'l' * (len(metrics) + 1)}}}", r"\toprule", header, r"\midrule", *lines]
        closing = [r"\bottomrule", r"\end{tabular}", rf"\caption{{{self._note()}}}", rf"\label{{{label}}}"]
        return "\n".join([*opening, *tabular, *closing, r"\end{table*}", ""])


def single_system(standings: Standings, metrics: Sequence[str]) -> str:
    """A line for each score, with its interval."""
    lines = []
    for metric in map(standings.metric, metrics or standings.directions):
        row = standings.row(standings.baseline, metric)
        bounds = "" if math.isnan(row["low"]) else f"  [{row['low']:.4f}, {row['high']:.4f}]"
        lines.append(f"{printable(metric):<22}{row['score']:.4f}{bounds}")
    return "\n".join([*lines, "", f"{standings.caption} Brackets hold 95 percent bootstrap intervals."])


def pair_table(standings: Standings, metric: str) -> str:
    """For each system, best first, the numbers of those that it beats significantly."""
    numbers = {system: number for number, system in enumerate(standings.ranked(metric), 1)}
    rows = [
        [number, printable(system_label(standings, system)), figure(standings.row(system, metric)["score"], metric)]
        + [" ".join(map(str, sorted(numbers[other] for other in standings.beaten(system, metric))))]
        for system, number in numbers.items()
    ]
    header = ["", "system", printable(metric), "significantly better than (all pairs, Holm-corrected)"]
    return tabulate(rows, header, disable_numparse=True) if any(row[-1] for row in rows) else ""


def contribution_table(contributions: Rows) -> str:
    """The merges won by each view, for systems that have several."""
    rows: dict[str, dict[str, str]] = {}
    for row in contributions:
        if row["scope"] == "all":
            cells = rows.setdefault(row["system"], {"merges won": printable(row["system"])})
            cells[" " + printable(row["view"])] = f"{row['merges']:,} ({row['share']:.0%})"
    return tabulate([cells for cells in rows.values() if len(cells) > 2], "keys", disable_numparse=True)


def _groups(metrics: Sequence[str], fits: Callable[[list[str]], bool]) -> list[list[str]]:
    """Split a wide table. Each part repeats the number of clusters, since most scores depend on it."""
    repeated = [metric for metric in metrics if metric == "clusters"]
    groups: list[list[str]] = [[]]
    for metric in metrics:
        if metric not in repeated:
            if groups[-1] and not fits([*groups[-1], metric, *repeated]):
                groups.append([])
            groups[-1].append(metric)
    return [[*group, *repeated] for group in groups]
