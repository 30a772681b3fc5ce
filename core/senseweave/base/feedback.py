"""Messages, and progress bars for work that turns out to be long."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

log = logging.getLogger("senseweave")
# Not the logger's level, because the workers of a cluster may be threads of the caller's own process.
in_worker = ContextVar("in_worker", default=False)
log.addFilter(lambda record: record.levelno >= logging.ERROR or not in_worker.get())

Listener = Callable[[str, int, int | None], None]
"""Is given a step's label, how many of its items are done, and their number if it is known."""
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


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


@contextmanager
def watched(listener: Listener) -> Iterator[None]:
    """Send this thread's progress to the listener, in place of a bar."""
    before = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(before)


def progress(items: Iterable[T], label: str, total: int | None = None, unit: str = "") -> Iterable[T]:
    """Show a bar on standard error after two seconds, unless the logger is set above WARNING."""
    if listener := _listener.get():
        return _reported(items, label, len(items) if total is None and isinstance(items, Sized) else total, listener)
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


def _reported(items: Iterable[T], label: str, total: int | None, listener: Listener) -> Iterator[T]:
    listener(label, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        listener(label, done, total)
