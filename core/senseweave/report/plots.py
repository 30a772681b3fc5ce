"""Matplotlib figures. They are returned, never shown."""

import importlib.util
import io
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from senseweave.base.feedback import log
from senseweave.senses.saved import Branch, WordSenses

Figure = Any  # Matplotlib's, which is slow to import

PALETTE = ["#1f6fb2", "#c2620a", "#27804f", "#c23b55", "#7a54b8", "#8a6238", "#0c7f8c", "#b2489a", "#71780e", "#46566e"]
# The first is always there. The others, where they are installed, add Chinese and Korean.
EAST_ASIAN_FONTS = (
    "IPAexGothic", "Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei", "PingFang SC", "Microsoft YaHei",
    "NanumGothic", "Apple SD Gothic Neo", "Malgun Gothic",
)  # fmt: skip
EAST_ASIAN = re.compile("[\u2e80-\U0003ffff]")


def colour(number: int) -> str:
    return PALETTE[number % len(PALETTE)]


def plain_text_style() -> AbstractContextManager[Any]:
    """Dollar signs stay text, and Japanese has a font."""
    from matplotlib import rc_context

    return rc_context({"text.parse_math": False, "font.family": _font_families(), "svg.hashsalt": "0"})


@cache
def _font_families() -> list[str]:
    from matplotlib.font_manager import fontManager

    # Importing the font's package would change the font of the user's own figures.
    package = importlib.util.find_spec("matplotlib_fontja")
    if package and package.origin:
        for file in Path(package.origin).parent.glob("fonts/*.ttf"):
            fontManager.addfont(file)
    installed = {font.name for font in fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in EAST_ASIAN_FONTS if name in installed)]


def new_figure(width: float, height: float) -> Figure:
    import matplotlib.figure

    return matplotlib.figure.Figure((width, height), layout="constrained")


def figure_bytes(figure: Figure, format: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.text import Text

    # The machine that shows an SVG file may have no East Asian font, so such text is drawn as outlines.
    as_outlines = any(EAST_ASIAN.search(text.get_text()) for text in figure.findobj(Text))
    stream = io.BytesIO()
    with (
        plain_text_style(),
        rc_context({"svg.fonttype": "path" if as_outlines else "none"}),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.filterwarnings("always", "Glyph")
        figure.savefig(stream, format=format, metadata={"Date" if format == "svg" else "CreationDate": None})
    if any(str(each.message).startswith("Glyph") for each in caught):
        log.warning("No installed font has some characters of a figure, so they are boxes. Install Noto Sans CJK.")
    return stream.getvalue()


def usage_map(word: WordSenses) -> Figure:
    with plain_text_style():
        figure = new_figure(7, 5)
        axes = figure.add_subplot(title=word.word, xticks=[], yticks=[])
        for sense in word.senses:
            x, y = zip(*((usage.x, usage.y) for usage in word.usages if usage.sense == sense.number), strict=True)
            axes.scatter(x, y, s=16, color=colour(sense.number - 1), alpha=0.7, label=f"{sense.number}. {sense.name}")
        figure.legend(loc="outside lower left", frameon=False)
        return figure


def sense_dendrogram(word: WordSenses) -> Figure:
    members: dict[int, Counter[int]] = {}
    for usage in word.usages:
        members.setdefault(usage.leaf, Counter())[usage.sense] += 1
    senses = [members[leaf].most_common(1)[0][0] for leaf in range(len(members))]
    labels = [f"sense {sense} ({members[leaf].total()})" for leaf, sense in enumerate(senses)]
    return dendrogram(word.word, word.branches, labels, [colour(sense - 1) for sense in senses])


def leaf_order(leaves: int, branches: Sequence[Branch]) -> list[int]:
    groups = {leaf: [leaf] for leaf in range(leaves)}
    holder = list(range(leaves))
    for branch in branches:
        first, second = holder[branch.first], holder[branch.second]
        for leaf in groups[second]:
            holder[leaf] = first
        groups[first] += groups.pop(second)
    return list(itertools.chain(*groups.values()))


def dendrogram(
    title: str,
    branches: Sequence[Branch],
    labels: Sequence[str],
    colours: Sequence[str],
    key: Sequence[tuple[str, str]] = (),
    cut: int | None = None,
) -> Figure:
    """The i-th merge stands at position i, so that inverted heights never cross.

    `key` names the colours. A line follows the first `cut` merges, and those take the colour of their leaves.
    """
    from matplotlib.lines import Line2D

    order, views = leaf_order(len(labels), branches), list(dict.fromkeys(branch.view for branch in branches))
    tips = {leaf: (0.0, float(row)) for row, leaf in enumerate(order)}
    with plain_text_style():
        figure = new_figure(7, 1.2 + 0.15 * len(labels) + 0.1 * len(key))
        axes = figure.add_subplot(
            title=title, xlabel="merge order", xlim=(0, len(branches) + 1), ylim=(len(labels), -1)
        )
        for step, branch in enumerate(branches, 1):
            (x1, y1), (x2, y2) = tips[branch.first], tips[branch.second]
            shade = colour(-1 - views.index(branch.view))
            if cut is not None and step <= cut:
                shade = colours[branch.first]
            axes.add_line(Line2D([x1, step, step, x2], [y1, y1, y2, y2], color=shade, linewidth=1))
            tips[branch.first] = step, (y1 + y2) / 2
        axes.set_yticks(range(len(order)), [labels[leaf] for leaf in order], fontsize=8)
        axes.tick_params(axis="y", length=0)
        axes.spines[["top", "right", "left"]].set_visible(False)
        for tick, leaf in zip(axes.get_yticklabels(), order, strict=True):
            tick.set_color(colours[leaf])
        if cut is not None:
            line = axes.axvline(cut + 0.5, color="black", linestyle="--", linewidth=1, gid="cut")
            keys = [*(Line2D([], [], color=shade, linewidth=5) for _, shade in key), line]
            names = [*(name for name, _ in key), "the cut into senses"]
            figure.legend(keys, names, loc="outside upper center", ncols=2, frameon=False, fontsize=8)
        elif len(views) > 1:
            keys = [Line2D([], [], color=colour(-1 - number)) for number in range(len(views))]
            figure.legend(keys, views, loc="outside lower center", ncols=4, frameon=False)
        return figure
