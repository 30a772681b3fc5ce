"""The commands for plugin authors."""

import sys
from argparse import Namespace

import senseweave
from senseweave.cli import options


def add_commands(commands: options.Commands) -> None:
    group = commands.add_parser("plugins", help="List, create and check plugins.")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    parser = options.add_command(actions, "list", list_plugins)
    parser.add_argument("kind", nargs="?", metavar="KIND", help="only this kind, such as view")


def list_plugins(arguments: Namespace) -> None:
    """List the installed methods, with their parameters."""
    from senseweave.authoring.catalogue import listing
    from senseweave.registry import registry

    print(listing(senseweave.list_plugins(arguments.kind)))
    for problem in registry().problems():
        print(f"warning: {problem}", file=sys.stderr)
