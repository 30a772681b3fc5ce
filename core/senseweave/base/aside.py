"""Work that nobody waits for: it runs in a process of low priority, which ends when this one does."""

import _thread
import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

import cloudpickle

NICENESS = 15
PATIENCE_SECONDS = 5
_running: dict[Hashable, "subprocess.Popen[bytes]"] = {}


def start_aside(name: Hashable, work: Callable[[], object]) -> None:
    """Its errors are dropped, so it must only fill the cache: whoever needs the result meets them again."""
    if name in _running and _running[name].poll() is None:
        return
    stop_aside(name)
    _running[name] = process = subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__} as aside; aside._serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
    )
    assert process.stdin
    with suppress(BrokenPipeError):
        cloudpickle.dump(work, process.stdin)
        process.stdin.flush()


def stop_aside(name: Hashable) -> None:
    if process := _running.pop(name, None):
        try:
            process.communicate(timeout=PATIENCE_SECONDS)  # which closes its input
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@atexit.register
def _stop_all() -> None:
    for name in list(_running):
        stop_aside(name)


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    work = cloudpickle.load(sys.stdin.buffer)

    def interrupt_when_input_ends() -> None:
        os.read(sys.stdin.fileno(), 1)
        _thread.interrupt_main()  # unlike a kill, this lets the work remove what it has half written

    threading.Thread(target=interrupt_when_input_ends, daemon=True).start()
    work()
