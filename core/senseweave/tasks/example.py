"""The small example that ships with the package."""

from importlib.resources import files
from pathlib import Path

from senseweave.base.files.output import check_free, write_folder
from senseweave.base.runtime import Runtime, StrPath
from senseweave.spec.spec import Spec
from senseweave.tasks.experiment import FILES, Experiment
from senseweave.tasks.run import run_experiment


def example_files() -> dict[str, bytes]:
    folder = files("senseweave") / "sample"
    return {file.name: file.read_bytes() for file in sorted(folder.iterdir(), key=lambda file: file.name)}


def example(folder: StrPath, *, overwrite: bool = False, runtime: Runtime | None = None) -> Experiment:
    """Copy the example's spec and usages into a folder, and run it into `results` there."""
    folder = Path(folder)
    check_free(folder / "results", FILES, overwrite)
    write_folder(folder, example_files(), overwrite)
    return run_experiment(Spec(folder / "compare.yaml"), {}, folder / "results", overwrite, runtime or Runtime())
