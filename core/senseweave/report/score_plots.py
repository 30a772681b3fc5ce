"""Matplotlib figures of standings, sized for a paper."""

import math
import warnings
from collections.abc import Mapping, Sequence

import numpy as np

from senseweave.report.plots import Figure, colour, figure_bytes, new_figure, plain_text_style
from senseweave.report.score_tables import figure, system_label
from senseweave.scoring.standings import Standings, is_significant

Grid = Sequence[Mapping[str, str]]
"""Systems that differ in their normalizer and combiner alone, each as {normalizer, combiner, system}."""

GREY = "#8a93a1"
PLOTTED_SYSTEMS = 60


def ranking_plot(standings: Standings, columns: Sequence[str], order: Sequence[str]) -> Figure:
    """Scores with their intervals, in a panel for each column. A line marks the baseline, and a dagger a difference."""
    order = order[:PLOTTED_SYSTEMS]
    with plain_text_style():
        plot = new_figure(max(6.3, 2.6 + 1.4 * len(columns)), 0.8 + 0.2 * len(order))
        panels = plot.subplots(1, len(columns), sharey=True, squeeze=False)[0]
        for axes, column in zip(panels, columns, strict=True):
            axes.axvline(standings.row(standings.baseline, column)["score"], color=GREY, linewidth=0.7, linestyle=":")
            for place, system in enumerate(order):
                row = standings.row(system, column)
                shade = {"trivial": GREY, "system": colour(0)}.get(row["kind"], colour(1))
                axes.plot([row["low"], row["high"]], [place, place], color=shade, linewidth=1.2)
                axes.plot(row["score"], place, "D" if row["kind"] == "published" else "o", color=shade, markersize=4)
                if is_significant(row) and not math.isnan(row["high"]):
                    axes.annotate(" †", (row["high"], place), va="center", fontsize=7)
            axes.set_xlabel(column, fontsize=9)
            axes.margins(x=0.08)
            axes.tick_params(labelsize=8)
            axes.tick_params(axis="y", length=0)
            axes.spines[["top", "right", "left"]].set_visible(False)
        panels[0].set_yticks(range(len(order)), [system_label(standings, system) for system in order])
        panels[0].set_ylim(len(order) - 0.5, -0.5)
        return plot


def heat_map(standings: Standings, grid: Grid, metric: str) -> Figure:
    normalizers, combiners = (list(dict.fromkeys(cell[part] for cell in grid)) for part in ("normalizer", "combiner"))
    scores = np.full((len(normalizers), len(combiners)), np.nan)
    for cell in grid:
        place = normalizers.index(cell["normalizer"]), combiners.index(cell["combiner"])
        scores[place] = standings.row(cell["system"], metric)["score"]
    with plain_text_style():
        plot = new_figure(1.6 + 0.75 * len(combiners), 1.4 + 0.4 * len(normalizers))
        axes = plot.add_subplot(title=metric)
        merits = np.ma.masked_invalid(scores * (standings.directions[metric] or 1))
        mesh = axes.pcolormesh(merits, cmap="Blues", edgecolors="white", linewidth=1)
        for (row, column), score in np.ndenumerate(scores):
            is_dark = not np.isnan(score) and mesh.norm(merits[row, column]) > 0.6
            ink = "white" if is_dark else "black"
            axes.text(column + 0.5, row + 0.5, figure(score, metric), ha="center", va="center", fontsize=8, color=ink)
        axes.set_xticks(np.arange(len(combiners)) + 0.5, combiners, rotation=30, ha="right", fontsize=8)
        axes.set_yticks(np.arange(len(normalizers)) + 0.5, normalizers, fontsize=8)
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        return plot


def figure_files(name: str, plot: Figure) -> dict[str, bytes]:
    from matplotlib import rc_context

    # Publishers refuse the Type 3 fonts that Matplotlib embeds by default.
    with rc_context({"pdf.fonttype": 42}), warnings.catch_warnings(action="ignore", category=UserWarning):
        return {f"figures/{name}.{format}": figure_bytes(plot, format) for format in ("pdf", "svg")}
