"""Running each timed job in a fresh process, and watching the memory of all the processes that it starts."""

import os
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import psutil

Job = Callable[..., Callable[[], object]]
"""Sets things up, and returns what is to be timed."""


def data(path: str) -> Path:
    return Path(os.environ["SENSEWEAVE_DATA"], path)


def timed(label: str, job: Job, *arguments: Any, repeats: int = 1) -> None:
    """Print the best time of `repeats` runs, and the peak of resident memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        future, peak = pool.submit(_measure, job, arguments, repeats), 0
        while wait([future], timeout=0.1).not_done:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in psutil.Process().children(recursive=True)))
    print(f"{label:<70}{future.result():9.2f} s {peak / 2**20:8,.0f} MB", flush=True)


def _measure(job: Job, arguments: tuple[Any, ...], repeats: int) -> float:
    return min(timeit.repeat(job(*arguments), "gc.enable()", repeat=repeats, number=1))
