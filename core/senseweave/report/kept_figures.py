"""Keeping drawn figures in the cache. Loading Matplotlib and drawing is a third of a run that is otherwise cached."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from senseweave.base.arrays import Arrays
from senseweave.base.cache import Cache
from senseweave.base.fingerprint import digest, library_stamps, path_digest

Files = dict[str, bytes]


def kept_figures(cache: Cache, shown: object, draw: Callable[[], Files]) -> Files:
    """`shown` is a JSON value that covers all that the figures show."""
    content = json.dumps(shown, ensure_ascii=False, default=str)
    # A program may have restyled Matplotlib, and other scripts depend on which fonts are installed.
    if "matplotlib" in sys.modules or max(content) > "\u052f":
        return draw()

    def drawn() -> Arrays:
        return {name: np.frombuffer(file, dtype=np.uint8) for name, file in draw().items()}

    code = [path_digest(file) for file in sorted(Path(__file__).parent.glob("*.py"))]
    key = digest(content, code, library_stamps(("matplotlib",)), list(map(path_digest, _style_files())))
    return {name: array.tobytes() for name, array in cache.fetch("figures", key, drawn).items()}


def _style_files() -> list[Path]:
    """Where Matplotlib looks for the user's settings, on any system."""
    config = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "matplotlib")
    local = Path(os.environ.get("LOCALAPPDATA", ""), "matplotlib")
    named = [Path(os.environ.get(name, "")) for name in ("MATPLOTLIBRC", "MPLCONFIGDIR")]
    folders = [Path(), *named, config, local, Path(os.path.expanduser("~/.matplotlib"))]
    return [file for file in (named[0], *(folder / "matplotlibrc" for folder in folders)) if file.is_file()]
