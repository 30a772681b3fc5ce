import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import read_rows

from senseweave import SenseweaveError, list_plugins, new_plugin
from senseweave.authoring.scaffold import TRIALS


def test_one_package_of_each_kind_installs_passes_its_tests_and_runs(tmp_path):
    # A benchmark only describes a download, so no package of that kind could run as it comes.
    assert set(TRIALS) == {plugin.kind for plugin in list_plugins()} - {"benchmark"}
    folders = [str(new_plugin(kind, f"my-{kind}").absolute()) for kind in TRIALS]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}

    def python(*arguments):
        done = subprocess.run([sys.executable, "-m", *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    python("pip", "install", "--no-build-isolation", "--no-index", "--target", "site", *folders)
    assert f"{2 * len(TRIALS)} passed" in python("pytest", "-q", "--import-mode=importlib", *folders)
    assert "[senseweave-my-view 0.1.0]" in python("senseweave", "plugins", "list", "view")
    python("senseweave", "run", "my-view/compare.yaml", "--out", "results")
    assert "my-view" in [row["system"] for row in read_rows("results/scores.csv")]


@pytest.mark.parametrize(("kind", "lines"), [("view", 25), ("normalizer", 15), ("combiner", 15), ("stop", 15)])
def test_a_whole_plugin_is_short(kind, lines):
    assert len((new_plugin(kind, "tiny") / "senseweave_tiny.py").read_text().splitlines()) <= lines


@pytest.mark.parametrize(
    ("kind", "name", "message"),
    [("veiw", "a", "Did you mean 'view'"), ("view", "adjacent", "already a view"), ("view", "../a", "will not do")],
)
def test_bad_requests(kind, name, message):
    with pytest.raises(SenseweaveError, match=message):
        new_plugin(kind, name)
    assert list(Path().iterdir()) == []
