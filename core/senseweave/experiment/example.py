"""The small example that ships with the package."""

from importlib.resources import files
from pathlib import Path

from senseweave.experiment.result import FILES, Experiment
from senseweave.experiment.run import run
from senseweave.files.output import check_free, write_folder
from senseweave.runtime import Runtime, StrPath


def example_files() -> dict[str, bytes]:
    folder = files("senseweave") / "sample"
    return {file.name: file.read_bytes() for file in sorted(folder.iterdir(), key=lambda file: file.name)}


def example(folder: StrPath, *, overwrite: bool = False, runtime: Runtime | None = None) -> Experiment:
    """Copy the example's spec and usages into a folder, and run it into `results` there."""
    folder = Path(folder)
    check_free(folder / "results", FILES, overwrite)
    write_folder(folder, example_files(), overwrite)
    result: Experiment = run(folder / "compare.yaml", folder / "results", overwrite=overwrite, runtime=runtime)
    return result
