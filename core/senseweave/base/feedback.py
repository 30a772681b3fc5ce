"""Messages, and progress bars for work that turns out to be long."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("senseweave")
# Not the logger's level, because the workers of a cluster may be threads of the caller's own process.
in_worker = ContextVar("in_worker", default=False)
log.addFilter(lambda record: record.levelno >= logging.ERROR or not in_worker.get())


class Once(logging.Filter):
    """Lets each warning through the first time."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        is_new = record.getMessage() not in self._said
        self._said.add(record.getMessage())
        return is_new

    @contextmanager
    def applied(self) -> Iterator[None]:
        log.addFilter(self)
        try:
            yield
        finally:
            log.removeFilter(self)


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
        disable=in_worker.get() or not log.isEnabledFor(logging.WARNING),
    )
