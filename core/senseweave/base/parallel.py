"""Running independent tasks on local cores or on a Dask cluster."""

import itertools
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import cloudpickle

from senseweave.base.errors import SenseweaveError, SpecError
from senseweave.base.feedback import in_worker, log

T = TypeVar("T")
R = TypeVar("R")

# Starting processes costs about this much, so shorter jobs are better off without them.
SERIAL_SECONDS = 1.5
CONNECT_SECONDS = 10
# Models stay in a worker on purpose, which loky would take for a leak.
KEEP_WORKERS = {"LOKY_MAX_MEMORY_LEAK_SIZE": str(1 << 50)}
PARENT_CHECK_SECONDS = 0.5
_pools: list[Any] = []  # the one that was used last
_busy: list[Any] = []  # once for each thread that has work in it


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise SpecError(f"jobs must be 1 or more, not {self.jobs}.")

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Let what a plugin calls, such as an encoder, find these workers in `lent_workers`."""
        before = lent_workers.set(self)
        try:
            yield
        finally:
            lent_workers.reset(before)

    def dismiss(self) -> None:
        """End the idle local processes, and with them what they hold in memory. Later work starts new ones."""
        if _pools and not _busy and not in_worker.get():
            _pools.pop().shutdown(wait=False)

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Results come in the order of the items, and only a few items are held at a time."""
        remaining = iter(items)
        if in_worker.get():
            yield from map(function, remaining)
        elif self.scheduler is None and self.jobs in (None, 1):
            deadline = time.monotonic() + SERIAL_SECONDS
            for item in remaining:
                yield function(item)
                if self.jobs is None and time.monotonic() > deadline:
                    break
        for first in remaining:
            with self._cluster() if self.scheduler else self._pool() as (submit, size):
                waiting: deque[Any] = deque()
                for item in itertools.chain([first], remaining):
                    waiting.append(submit(_as_worker, cloudpickle.dumps((function, item))))
                    if len(waiting) > 2 * size:
                        yield waiting.popleft().result()
                while waiting:
                    yield waiting.popleft().result()

    @contextmanager
    def _cluster(self) -> Iterator[tuple[Callable[..., Any], int]]:
        try:
            from distributed import Client, KilledWorker
            from distributed.client import ClosedClientError
            from distributed.comm.core import CommClosedError
        except ImportError:
            raise SpecError("--scheduler needs Dask. In senseweave's folder, run: pip install '.[dask]'") from None
        try:
            client: Any = Client(self.scheduler, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call, unused-ignore]
        except (OSError, ValueError) as error:
            raise SpecError(
                f"no Dask scheduler answers at {self.scheduler}. Start one with `dask scheduler`."
            ) from error
        with client:
            try:
                if not (threads := sum(client.nthreads().values())):
                    log.warning("Waiting for a worker. Start one with `dask worker %s`.", self.scheduler)
                yield partial(client.submit, pure=False), max(threads, 2)
            except KilledWorker as error:
                raise SenseweaveError("one task has killed several workers, perhaps for lack of memory.") from error
            except (CancelledError, ClosedClientError, CommClosedError) as error:
                raise SenseweaveError(
                    f"the Dask scheduler at {self.scheduler} was lost, or cancelled the work. Finished work is "
                    "cached: start the scheduler again, and repeat the command."
                ) from error

    @contextmanager
    def _pool(self) -> Iterator[tuple[Callable[..., Any], int]]:
        import loky

        size = self.jobs or loky.cpu_count()
        # Workers that each started a thread per core would fight over the cores.
        threads = str(max(1, loky.cpu_count() // size))
        limits = {name: os.environ.get(name, threads) for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")}
        pool = loky.get_reusable_executor(
            size, timeout=30, env=limits | KEEP_WORKERS, initializer=_end_with_parent, initargs=(os.getpid(),)
        )
        _pools[:] = [pool]
        _busy.append(pool)
        try:
            yield pool.submit, size
        except BrokenExecutor as error:
            raise SenseweaveError(
                "a worker process died, perhaps for lack of memory. Finished work is cached: "
                "run the command again, with --jobs 1 if it recurs."
            ) from error
        except BaseException:
            pool.shutdown(wait=False, kill_workers=True)
            raise
        finally:
            _busy.remove(pool)


lent_workers: ContextVar[Workers | None] = ContextVar("lent_workers", default=None)


def _end_with_parent(parent: int) -> None:
    """A parent that is killed cannot stop its workers, so they watch for being orphaned."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(PARENT_CHECK_SECONDS)
        os._exit(1)

    if os.name == "posix":  # on Windows, an orphan keeps its parent's id
        threading.Thread(target=watch, daemon=True).start()


def _as_worker(task: bytes) -> Any:
    """A worker starts no workers of its own, and shows no progress.

    The task comes packed by cloudpickle, which alone can send a class from a plugin file or a notebook.
    """
    before = in_worker.set(True)
    try:
        function, item = cloudpickle.loads(task)
        return function(item)
    finally:
        in_worker.reset(before)
