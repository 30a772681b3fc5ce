"""The process that finds words' senses. It is apart from the server, so that it can be stopped at any moment."""

import os
import queue
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pickle import PicklingError
from typing import Any

import cloudpickle

from senseweave.base.errors import SenseweaveError, SpecError
from senseweave.base.feedback import log, watched
from senseweave.components.component import Component
from senseweave.components.registry import registry
from senseweave.tasks.workbench import Workbench

STOP = None
REPORT_SECONDS = 0.1


class Stopped(BaseException):
    """Not an Exception, which would be blamed on the plugin that was running."""


class Finder:
    """Is sent `(word, quick)` or `STOP`. For each word it sends any `progress`, then `done`, `failed` or `stopped`."""

    def __init__(self, open_bench: Callable[[], Workbench]) -> None:
        from loky.backend import get_context

        # Unlike multiprocessing's own, this kind of process does not run the user's script again.
        context = get_context("loky")
        plugins = [cls for cls in registry().classes(Component) if not cls.__module__.startswith("senseweave_plugins.")]
        try:
            packed = cloudpickle.dumps((open_bench, plugins))
        except (TypeError, PicklingError) as error:
            raise SpecError(f"a plugin cannot be sent to another process ({error}). Put it in a file.") from None
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, packed))
        self.process.start()
        theirs.close()

    def send(self, message: tuple[str, bool] | None) -> None:
        with suppress(OSError):  # if it has died, the reader finds that out
            self.connection.send(message)

    def kill(self) -> None:
        if self.process.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self.process.join()


def _work(connection: Connection, packed: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends it
    tasks: queue.Queue[tuple[str, bool, threading.Event]] = queue.Queue()
    threading.Thread(target=_listen, args=(connection, tasks), daemon=True).start()
    open_bench, plugins = cloudpickle.loads(packed)
    for plugin in plugins:
        registry().add(plugin, plugin.origin())
    log.disabled = True  # the server has said all this already
    bench = open_bench()
    with suppress(SenseweaveError, OSError), watched(lambda *_: None):  # the first word shows any error
        _ = bench.corpus
    log.disabled = False
    while True:
        connection.send(_outcome(bench, connection, *tasks.get()))


def _listen(connection: Connection, tasks: "queue.Queue[tuple[str, bool, threading.Event]]") -> None:
    stop = threading.Event()
    with suppress(EOFError, OSError):
        while True:
            if (message := connection.recv()) is STOP:
                stop.set()
            else:
                (word, quick), stop = message, threading.Event()
                tasks.put((word, quick, stop))
    os._exit(0)  # the server is gone, perhaps killed


def _outcome(
    bench: Workbench, connection: Connection, word: str, quick: bool, stop: threading.Event
) -> tuple[str, Any]:
    reported = 0.0

    def report(label: str, done: int, total: int | None) -> None:
        nonlocal reported
        if stop.is_set():
            raise Stopped
        if done == 0 or time.monotonic() > reported + REPORT_SECONDS:
            reported = time.monotonic()
            connection.send(("progress", (label, done, total)))

    try:
        with watched(report):
            names = bench.add(word, quick=quick)
        return "done", (names, any(bench[name].is_provisional for name in names))
    except Stopped:
        return "stopped", None
    except (SenseweaveError, OSError) as error:
        return "failed", str(error)
    except Exception as error:
        traceback.print_exc()
        return "failed", f"{type(error).__name__}: {error}. The server's terminal says where."
