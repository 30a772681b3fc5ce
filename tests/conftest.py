import os
from pathlib import Path

import pytest
from hypothesis import settings

from senseweave.cli.main import main
from senseweave.components.registry import registry

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SENSEWEAVE_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def fresh_registry():
    """For tests that register components, which must not outlive them."""
    registry.cache_clear()
    yield
    registry.cache_clear()


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("SENSEWEAVE_DATA"):
        pytest.skip("needs the real data sets: set SENSEWEAVE_DATA")
    return Path(os.environ["SENSEWEAVE_DATA"])


@pytest.fixture
def cli(capsys):
    """Run a command, and return what it printed. `fails=True` expects an error, and returns its message."""

    def run(*arguments, fails=False):
        status = main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert status == int(fails), printed.err
        return printed.err if fails else printed.out

    return run
