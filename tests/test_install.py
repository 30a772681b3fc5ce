import os
import shutil
import subprocess
import sys
from pathlib import Path

from helpers import ROOT, read_rows


def test_a_wheel_runs_the_example_from_outside_the_checkout(tmp_path):
    for name in ("core", "plugins"):
        shutil.copytree(ROOT / name, f"source/{name}", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, "source")
    install = (
        "pip",
        "install",
        "--quiet",
        "--no-build-isolation",
        "--no-index",
        "--no-deps",
        "--target",
        "site",
        "./source",
    )
    subprocess.run([sys.executable, "-m", *install], check=True)
    program = "import senseweave as s, senseweave_plugins as p; s.example('demo'); s.new_plugin('view', 'v'); print(s.__file__, p.__file__)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.run(
        [sys.executable, "-c", program], env=environment, check=True, capture_output=True, text=True
    ).stdout
    assert printed.count(str(tmp_path / "site")) == 2
    assert len(list((tmp_path / "site").glob("senseweave_plugins/adapters/*/adapter.safetensors"))) == 2
    assert (tmp_path / "site/senseweave_plugins/presets/neural.json").exists()
    assert len(read_rows("demo/results/scores.csv")) == 13 and Path("demo/results/report.html").exists()
