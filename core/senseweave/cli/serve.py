"""The command that starts the workbench."""

import gc
import signal
from argparse import Namespace

import senseweave
from senseweave.cli import options


def add_commands(commands: options.Commands) -> None:
    parser = options.add_command(commands, "serve", serve)
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a corpus or usage table, a result's folder, or both")
    parser.add_argument("--out", metavar="DIR", help="the folder to work in (default: the result, or CORPUS-senses)")
    parser.add_argument("--port", type=int, default=0, metavar="N", help="default: any free port")
    parser.add_argument("--open", action="store_true", help="open the address in your browser")
    parser.add_argument("--preset", metavar="NAME", help="as for induce (default: the result's, or the best installed)")
    options.add_data(parser)
    options.add_runtime(parser)


def serve(arguments: Namespace) -> None:
    """Look words up, correct their senses and finish their entries, in your browser."""
    from senseweave.base.runtime import Runtime

    gc.set_threshold(100_000)  # the lines of a frequent word are many objects, which are slow to go through
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # to stop as tidily as on Ctrl-C
    senseweave.serve(
        arguments.input,
        arguments.out,
        port=arguments.port,
        open_browser=arguments.open,
        preset=arguments.preset,
        runtime=Runtime(arguments.cache, arguments.jobs, arguments.scheduler),
        **options.data_options(arguments),
    )
