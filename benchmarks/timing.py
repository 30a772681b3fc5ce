"""Running each timed job in a fresh process, so that its peak memory is its own."""

import os
import resource
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

Job = Callable[..., Callable[[], object]]
"""Sets things up, and returns what is to be timed."""


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def data(path: str) -> Path:
    return Path(os.environ["SENSEWEAVE_DATA"], path)


def timed(label: str, job: Job, *arguments: Any, repeats: int = 1) -> Timing:
    """The best time of `repeats` runs."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        timing = pool.submit(_measure, job, arguments, repeats).result()
    print(f"{label:<66}{timing.seconds:9.2f} s {timing.megabytes:8,.0f} MB", flush=True)
    return timing


def _measure(job: Job, arguments: tuple[Any, ...], repeats: int) -> Timing:
    seconds = min(timeit.repeat(job(*arguments), "gc.enable()", repeat=repeats, number=1))
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return Timing(seconds, peak / 1024)
