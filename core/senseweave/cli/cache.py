"""The command that shows and clears the cache."""

from argparse import Namespace

from senseweave.base.errors import SpecError
from senseweave.cli import options


def add_commands(commands: options.Commands) -> None:
    parser = options.add_command(commands, "cache", cache)
    parser.add_argument("action", nargs="?", choices=("show", "clear"), default="show", help="default: show")
    parser.add_argument("--keep", metavar="SIZE", help="clear all but what was used last, up to a size such as 2GB")
    parser.add_argument("--data", action="store_true", help="clear downloaded data sets too")
    options.add_cache(parser)


def cache(arguments: Namespace) -> None:
    """Show what the cache holds, or clear it."""
    from senseweave.tasks.cache import cache_info, clear_cache, readable_size

    if arguments.action == "clear":
        freed = clear_cache(arguments.cache, keep=arguments.keep or 0, data=arguments.data)
        print(f"Freed {readable_size(freed)}.")
    elif arguments.keep or arguments.data:
        raise SpecError("--keep and --data say what to clear. Use them with `senseweave cache clear`.")
    info = cache_info(arguments.cache)
    print(info)
    if arguments.action == "clear" and info.size and not arguments.keep:
        print("What is left is in use by a running process.")
