"""Making Python's collector of cycles run seldom."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

ALLOCATIONS = 100_000


@contextmanager
def seldom_collected() -> Iterator[None]:
    """For a whole command. Tokens and usages are many and hold no cycles, and a tenth of its time went to them."""
    before = gc.get_threshold()
    gc.set_threshold(ALLOCATIONS, *before[1:])
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)  # or the interpreter goes through them all once more as it ends
    try:
        yield
    finally:
        gc.set_threshold(*before)
