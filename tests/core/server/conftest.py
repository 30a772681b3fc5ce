import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from browsers import SERIAL, browser, cell, method, page, three_periods  # noqa: F401

from senseweave.server.serving import running


@pytest.fixture
def served():
    """Serve the folder `out` from this process, and give the address."""
    with ExitStack() as stack:
        yield lambda corpus=None, **more: stack.enter_context(running(Path("out"), corpus, runtime=SERIAL, **more))


@pytest.fixture
def command():
    """Run `senseweave serve`, and give its process and the address that it prints."""
    processes = []

    def start(*arguments):
        program = [sys.executable, "-m", "senseweave", "serve", *map(str, arguments), "--jobs", "1"]
        processes.append(subprocess.Popen(program, stdout=subprocess.PIPE, text=True))
        return processes[-1], processes[-1].stdout.readline().split()[1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()
