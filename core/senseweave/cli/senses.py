"""The commands for finding senses."""

from argparse import Namespace

import senseweave
from senseweave.cli import options


def add_commands(commands: options.Commands) -> None:
    parser = options.add_command(commands, "induce", induce)
    parser.add_argument("input", nargs="+", metavar="INPUT")
    parser.add_argument("--preset", default="thesis")
    options.add_output(parser)
    options.add_data(parser)
    options.add_runtime(parser)


def induce(arguments: Namespace) -> None:
    """Find the senses of words in a usage table or a corpus."""
    settings = options.data_options(arguments) | options.run_options(arguments)
    senseweave.induce(arguments.input, arguments.out, preset=arguments.preset, **settings)
