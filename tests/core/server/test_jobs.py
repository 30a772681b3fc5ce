"""The queue of words whose senses are being found."""

import time
from contextlib import closing
from functools import partial

import psutil
from browsers import SERIAL
from held import Endless
from planted import corpus

from senseweave import Workbench, register
from senseweave.server.jobs import Jobs


def test_a_long_word_gives_way_and_a_dead_process_is_reported(method):
    register(Endless)
    preset = method | {"views": {"topics": Endless()}}
    open_bench = partial(Workbench, "out", corpus(tissue=120, prison=8), preset=preset, runtime=SERIAL)

    def once(word, holds):
        for _ in range(2400):
            if holds(job := next(job for job in jobs.listed() if job["word"] == word)):
                return job
            time.sleep(0.05)
        raise AssertionError(job)

    def is_stuck(job):
        return job["state"] == "running" and job["label"].startswith("Process") and not job["is_quick"]

    with closing(Jobs(open_bench)) as jobs:
        jobs.start()
        jobs.add("cell")
        process = once("cell", is_stuck)["label"]
        jobs.add("prison")
        jobs.add("absent")
        once("prison", lambda job: job["state"] == "done")
        assert "does not occur" in once("absent", lambda job: job["state"] == "failed")["error"]
        assert once("cell", is_stuck)["label"] == process
        psutil.Process(int(process.split()[1])).kill()
        assert "has died" in once("cell", lambda job: job["state"] == "failed")["error"]
    with open_bench() as bench:
        assert [bench[word].is_provisional for word in bench.words()] == [True, False]
