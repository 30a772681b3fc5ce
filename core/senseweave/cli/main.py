"""Parsing the command line, and turning errors into messages."""

import argparse
import contextlib
import logging
import os
import sys
from collections.abc import Sequence

from senseweave.base.errors import SenseweaveError
from senseweave.base.feedback import Once
from senseweave.base.version import __version__
from senseweave.cli import cache, experiments, plugins, senses, serve, training


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="senseweave", description="Find the senses of a word by clustering its usages through several views."
    )
    parser.add_argument("--version", action="version", version=f"senseweave {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for group in (senses, serve, experiments, training, plugins, cache):
        group.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    with contextlib.suppress(AttributeError):
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    log, handler = logging.getLogger("senseweave"), logging.StreamHandler()
    handler.addFilter(Once())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        for path in arguments.plugin:
            from senseweave.components.registry import load_plugin

            load_plugin(path)
        return int(arguments.command(arguments) or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (SenseweaveError, OSError, MemoryError) as error:
        if arguments.traceback:
            raise
        print(f"senseweave: error: {_message(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("senseweave: interrupted. Finished work is cached, so the same command resumes.", file=sys.stderr)
        return 130
    finally:
        log.removeHandler(handler)
        log.setLevel(logging.NOTSET)


def _message(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory. Use fewer usages of each word (--max-usages) or fewer processes (--jobs)."
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}. Check the path, its permissions and the free space."
    return str(error)
