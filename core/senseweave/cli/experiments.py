"""The commands for comparing systems."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import senseweave
from senseweave.cli import options

if TYPE_CHECKING:
    from senseweave.experiment.result import Experiment


def add_commands(commands: options.Commands) -> None:
    parser = options.add_command(commands, "run", run)
    parser.add_argument("spec", metavar="SPEC.yaml")
    options.add_output(parser)
    parser.add_argument("--data", action="append", metavar="PATH", help="use this in place of the spec's data.path")
    options.add_data(parser)
    options.add_runtime(parser)

    parser = options.add_command(commands, "example", example)
    parser.add_argument("folder", metavar="DIR")
    options.add_overwrite(parser)
    options.add_runtime(parser)


def run(arguments: Namespace) -> None:
    """Run the systems of a spec, and compare them against gold senses."""
    data = options.data_options(arguments)
    result = senseweave.run(
        arguments.spec, arguments.out, path=arguments.data, **data, **options.run_options(arguments)
    )
    _show(result, Path(arguments.out))


def example(arguments: Namespace) -> None:
    """Copy a small model-written example into a folder, and run it."""
    _show(senseweave.example(arguments.folder, **options.run_options(arguments)), Path(arguments.folder, "results"))


def _show(experiment: Experiment, folder: Path) -> None:
    from senseweave.report.score_tables import contribution_table

    parts = experiment.table(), contribution_table(experiment), f"Report: {folder / 'report.html'}"
    print("\n\n".join(filter(None, parts)))
