"""Progress bars for work that turns out to be long."""

import logging
import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("senseweave")


def progress(items: Iterable[T], label: str, total: int | None = None, unit: str = "") -> Iterable[T]:
    """Show a bar on standard error after two seconds, unless the logger is set above WARNING."""
    from tqdm import tqdm

    return tqdm(
        items,
        desc=label,
        total=total,
        unit=f" {unit}",
        delay=2,
        leave=False,
        mininterval=0.2 if sys.stderr.isatty() else 15,
        position=None if sys.stderr.isatty() else 0,  # stacked bars would write cursor movements to a log
        disable=not log.isEnabledFor(logging.WARNING),
    )
