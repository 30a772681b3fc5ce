"""The commands for plugin authors."""

import json
import shlex
import sys
from argparse import Namespace

import senseweave
from senseweave.cli import options


def add_commands(commands: options.Commands) -> None:
    group = commands.add_parser("plugins", help="List, create and check plugins.")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    parser = options.add_command(actions, "list", list_plugins)
    parser.add_argument("kind", nargs="?", metavar="KIND", help="only this kind, such as view")
    parser.add_argument("--markdown", action="store_true", help="print a reference page")

    parser = options.add_command(actions, "new", new)
    parser.add_argument("kind", metavar="KIND", help="such as view, normalizer, combiner or stop-criterion")
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--out", metavar="DIR", help="default: a folder called NAME")

    parser = options.add_command(actions, "check", check)
    parser.add_argument("name", metavar="NAME", help="or KIND:NAME")
    options.add_parameters(parser)
    parser.add_argument("--sample", metavar="FILE", help="a file for a reader to read")
    parser.add_argument("--timeout", type=float, default=120, metavar="SECONDS")

    options.add_command(actions, "schema", schema)


def list_plugins(arguments: Namespace) -> None:
    """List the installed methods, with their parameters."""
    from senseweave.authoring.catalogue import listing, reference_page
    from senseweave.components.registry import registry

    print((reference_page if arguments.markdown else listing)(senseweave.list_plugins(arguments.kind)))
    for problem in registry().problems():
        print(f"warning: {problem}", file=sys.stderr)


def new(arguments: Namespace) -> None:
    """Write an installable plugin package that already works."""
    folder = senseweave.new_plugin(arguments.kind, arguments.name, arguments.out)
    steps = (folder / "README.md").read_text(encoding="utf-8").partition("```sh")[2].partition("```")[0]
    print(f"Wrote {folder}. Edit the method there, then:\n\ncd {shlex.quote(str(folder))}{steps}", end="")


def check(arguments: Namespace) -> int:
    """Check that a plugin is deterministic, ignores row order, copes with edge cases and ends."""
    parameters = options.parameters(arguments)
    report = senseweave.check_plugin(arguments.name, sample=arguments.sample, timeout=arguments.timeout, **parameters)
    print(report)
    return int(bool(report.failures))


def schema(arguments: Namespace) -> None:
    """Print a JSON Schema for specs, covering the installed plugins."""
    print(json.dumps(senseweave.spec_schema(), indent=1))
