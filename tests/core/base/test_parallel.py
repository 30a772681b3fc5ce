"""Against a real Dask scheduler and two worker processes on loopback."""

import json
import logging
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from helpers import ENGLISH, write

from senseweave import Runtime, load_plugin, run
from senseweave.base import parallel
from senseweave.base.errors import SenseweaveError
from senseweave.toolkit import SpecError, log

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
        yield json.loads(Path("scheduler.json").read_text())["address"], processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_local_result(cluster, fresh_registry):
    (address, (_, *workers)), trap = cluster, Path("trap").absolute()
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


def test_a_scheduler_that_is_lost(cluster):
    address, (scheduler, *_) = cluster
    results = parallel.Workers(scheduler=address).map(time.sleep, [0] + [0.5] * 50)
    next(results)
    scheduler.kill()
    with pytest.raises(SenseweaveError, match="scheduler at .* was lost"):
        list(results)


def test_a_cluster_in_this_process_leaves_its_logging_alone(caplog):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as local:
        assert list(parallel.Workers(scheduler=local.scheduler_address).map(abs, [-1, -2])) == [1, 2]
    log.warning("still heard")
    assert (log.level, parallel.in_worker.get()) == (logging.NOTSET, False) and "still heard" in caplog.text


def test_workers_end_when_their_parent_is_killed():
    program = (
        "import time; from senseweave.base.parallel import Workers\n"
        "for _ in Workers(2).map(time.sleep, [0, 100, 100]): print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()

    def running():
        return [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE]

    deadline = time.monotonic() + 30
    while running() and time.monotonic() < deadline:
        time.sleep(0.1)
    left = running()
    for child in left:
        child.kill()
    assert len(children) >= 2 and left == []
