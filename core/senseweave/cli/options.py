"""Options that several commands share."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from senseweave.base.garbage import seldom_collected

Commands = Any  # what add_subparsers returns has no public type
DATA_OPTIONS = (
    "background",
    "language",
    "encoding",
    "words",
    "words_file",
    "max_usages",
    "sample",
    "dictionary",
    "vectors",
    "full_index",
)


def add_command(commands: Commands, name: str, function: Callable[[Namespace], int | None]) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(name, help=function.__doc__, description=function.__doc__)
    parser.set_defaults(command=seldom_collected()(function))
    group = parser.add_argument_group("plugins")
    group.add_argument("--plugin", action="append", default=[], metavar="FILE.py", help="load a plugin file")
    group.add_argument("--traceback", action="store_true", help="show where in the code an error arose")
    return parser


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("--out", required=True, metavar="DIR", help="the folder for the results")
    add_overwrite(parser)


def add_overwrite(parser: ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="replace earlier results")


def add_data(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("data")
    group.add_argument("--word", action="append", dest="words", metavar="W", help="a word to study; may be repeated")
    group.add_argument("--words-file", metavar="FILE", help="a file of words, one a line")
    group.add_argument("--background", action="append", metavar="PATH", help="unlabelled documents to learn from")
    group.add_argument("--dictionary", metavar="PATH", help="JMdict, a WordNet, or a table of word, sense, gloss")
    group.add_argument("--vectors", metavar="FILE", help="vectors by usage id, for the precomputed view")
    group.add_argument("--lang", dest="language", metavar="L", help="such as ja or en (default: recognized)")
    add_encoding(group)
    group.add_argument("--where", action="append", metavar="NAME=VALUE", help="keep a subcorpus, such as genre=news")
    group.add_argument(
        "--full-index",
        action="store_true",
        default=None,
        help="analyze all of a large corpus: slow once, but frequencies are exact and later words are found sooner",
    )
    group.add_argument("--max-usages", type=int, metavar="N", help="keep only a sample of each word's usages")
    group.add_argument(
        "--sample",
        type=int,
        metavar="N",
        help="cluster this many usages of a word, and assign the rest (default: 2000)",
    )


def add_encoding(parser: Any) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="that of the input, such as cp1254 (default: detected)")


def add_runtime(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("resources")
    group.add_argument("--jobs", type=int, metavar="N", help="local processes (default: one a core)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")
    add_cache(group)


def add_cache(parser: Any) -> None:
    parser.add_argument("--cache", metavar="DIR", help="default: $SENSEWEAVE_CACHE, or your user cache folder")


def add_parameters(parser: ArgumentParser) -> None:
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a parameter of the method")


def parameters(arguments: Namespace) -> dict[str, Any]:
    return {key: _value(text) for key, _, text in (setting.partition("=") for setting in arguments.set)}


def data_options(arguments: Namespace) -> dict[str, Any]:
    where: dict[str, list[str]] = {}
    for condition in arguments.where or ():
        name, _, value = condition.partition("=")
        where.setdefault(name, []).append(value)
    return {"where": where or None, **{name: getattr(arguments, name) for name in DATA_OPTIONS}}


def run_options(arguments: Namespace) -> dict[str, Any]:
    from senseweave.base.runtime import Runtime

    return {"overwrite": arguments.overwrite, "runtime": Runtime(arguments.cache, arguments.jobs, arguments.scheduler)}


def _value(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        return text
