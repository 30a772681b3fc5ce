"""Against a real Dask scheduler and two worker processes on loopback."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import ENGLISH, write

from senseweave import Runtime, load_plugin, run
from senseweave.base import parallel
from senseweave.toolkit import SpecError

# The first worker to meet "plant" while the trap is set dies on the spot.
PLUGIN = """
import os
from senseweave import View, hookimpl

class Fatal(View):
    def vectors(self, usages, background):
        if usages[0].word == "plant" and os.path.exists(TRAP):
            os.remove(TRAP)
            os._exit(9)
        return [usage.bag(4) for usage in usages]

@hookimpl
def register_components():
    return [Fatal]
"""


@pytest.fixture
def cluster():
    def start(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--scheduler-file",
            "scheduler.json",
        ]
        return subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"], stderr=subprocess.DEVNULL)

    processes = [
        start("scheduler", "--port", "0"),
        *(start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)),
    ]
    try:
        deadline = time.monotonic() + 120
        while not (Path("scheduler.json").exists() and Path("scheduler.json").read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        yield json.loads(Path("scheduler.json").read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_local_result(cluster, fresh_registry):
    (address, workers), trap = cluster, Path("trap").absolute()
    load_plugin(write("fatal.py", PLUGIN.replace("TRAP", repr(str(trap)))))
    spec = {"data": ENGLISH, "pipeline": {"views": ["fatal", "association"]}, "grid": {"normalizer": ["none", "rank"]}}
    local = run(spec, runtime=Runtime("local", jobs=1))
    trap.touch()
    remote = run(spec, runtime=Runtime("shared", scheduler=address))
    assert sorted(worker.poll() or 0 for worker in workers) == [0, 9]
    assert list(remote.assignments()) == list(local.assignments())


def test_a_scheduler_that_does_not_answer(monkeypatch):
    import socket

    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(SpecError, match="no Dask scheduler answers"):
            list(parallel.Workers(scheduler=f"127.0.0.1:{closed.getsockname()[1]}").map(abs, [1]))
