"""The commands for comparing systems."""

import itertools
import json
import math
from argparse import Namespace
from pathlib import Path

import senseweave
from senseweave.cli import options


def add_commands(commands: options.Commands) -> None:
    parser = options.add_command(commands, "run", run)
    parser.add_argument("spec", metavar="SPEC.yaml")
    options.add_output(parser)
    parser.add_argument("--data", action="append", metavar="PATH", help="use this in place of the spec's data.path")
    parser.add_argument("--gold", metavar="KEY", help="use this in place of the spec's data.gold")
    options.add_data(parser)
    options.add_runtime(parser)

    parser = options.add_command(commands, "score", score)
    parser.add_argument("gold", metavar="GOLD", help="a key file, labelled data, or a benchmark's name")
    parser.add_argument(
        "answers", nargs="+", metavar="SYSTEM", help="a key file, an assignments.tsv or a result folder"
    )
    parser.add_argument(
        "--protocol", metavar="NAME", help="see `plugins list protocol` (default: the benchmark's, or thesis)"
    )
    parser.add_argument(
        "--system", action="append", default=[], metavar="NAME", help="one of a table's systems; may be repeated"
    )
    parser.add_argument("--baseline", metavar="NAME", help="what the others are tested against (default: the first)")
    parser.add_argument("--metric", action="append", default=[], dest="metrics", metavar="NAME", help="show only these")
    parser.add_argument("--format", choices=("terminal", "markdown", "latex"), default="terminal")
    parser.add_argument("--splits", metavar="DIR", help="SemEval-2010's mapping and test keys")
    parser.add_argument("--json", action="store_true", help="print JSON, which for one system is a flat object")

    group = commands.add_parser("data", help="List and fetch public benchmarks.")
    actions = group.add_subparsers(metavar="ACTION", required=True)
    parser = options.add_command(actions, "list", list_data)
    parser.add_argument("--check", action="store_true", help="compare the checksums of those that are here")
    parser = options.add_command(actions, "get", get_data)
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument("--no-verify", action="store_true", help="keep files whose checksum is wrong")

    parser = options.add_command(commands, "key", key)
    parser.add_argument("input", metavar="INPUT", help="an assignments.tsv, or labelled data")
    parser.add_argument("--out", required=True, metavar="FILE")
    parser.add_argument("--system", metavar="NAME", help="which of the file's systems to write")
    parser.add_argument("--gold", action="store_true", help="write the gold senses of a file that has answers too")
    options.add_overwrite(parser)

    parser = options.add_command(commands, "example", example)
    parser.add_argument("folder", metavar="DIR")
    options.add_overwrite(parser)
    options.add_runtime(parser)


def run(arguments: Namespace) -> None:
    """Run the systems of a spec, and compare them against gold senses."""
    data = {"path": arguments.data, "gold": arguments.gold, **options.data_options(arguments)}
    result = senseweave.run(arguments.spec, arguments.out, **data, **options.run_options(arguments))
    _show(result, Path(arguments.out))


def score(arguments: Namespace) -> None:
    """Score systems' answers as a shared task does, with intervals and tests."""
    from senseweave.report.score_tables import pair_table, single_system
    from senseweave.tasks.results import packed
    from senseweave.tasks.score import as_key, default_protocol, key_names

    protocol = {"use": arguments.protocol or default_protocol(arguments.gold)}
    if arguments.splits:
        protocol["splits"] = arguments.splits
    # Each --system picks from the tables of assignments. Key files hold one system.
    files = [Path(path) for path in arguments.answers]
    tables = [
        path for path in files if arguments.system and (path.is_dir() or path.suffix == ".tsv" or len(files) == 1)
    ]
    keys = [as_key(path) for path in files if path not in tables]
    named = dict(zip(key_names(keys), keys, strict=True))
    for path, system in itertools.product(tables, arguments.system):
        named[system if len(tables) == 1 else f"{path}: {system}"] = as_key(path, system)
    if len(named) == 1 and arguments.json:
        print(json.dumps(senseweave.score(arguments.gold, next(iter(named.values())), protocol)))
        return
    result = senseweave.score(arguments.gold, named, protocol, baseline=arguments.baseline)
    if arguments.json:
        print(
            json.dumps({"scores": _defined(result.scores), **packed(result.standings), "notes": result.standings.notes})
        )
    elif arguments.format != "terminal":
        print(result.table(arguments.format, arguments.metrics), end="")
    elif len(named) == 1:
        print(single_system(result.standings, arguments.metrics))
    else:
        pairs = pair_table(result.standings, result.standings.metric(next(iter(arguments.metrics), None)))
        print("\n\n".join(filter(None, [result.table("terminal", arguments.metrics, intervals=True), pairs])))


def list_data(arguments: Namespace) -> None:
    """List the benchmarks that a spec can name, with their licences and citations."""
    for row in senseweave.list_data(arguments.check):
        print(f"{row['name']}  [{row['language']}, {row['state']}]\n    {row['description']}")
        print(f"    Licence: {row['licence']}. Cite: {row['citation']}")
        for address in row["addresses"]:
            print(f"    {address}")


def get_data(arguments: Namespace) -> None:
    """Fetch benchmarks into $SENSEWEAVE_DATA, or your user data folder."""
    for name in arguments.names:
        print(senseweave.get_data(name, verify=not arguments.no_verify))


def key(arguments: Namespace) -> None:
    """Write assignments or gold senses as a SemEval key file."""
    labels = senseweave.read_key(arguments.input, arguments.system, arguments.gold)
    senseweave.write_key(labels, arguments.out, arguments.overwrite)


def example(arguments: Namespace) -> None:
    """Copy a small model-written example into a folder, and run it."""
    _show(senseweave.example(arguments.folder, **options.run_options(arguments)), Path(arguments.folder, "results"))


def _defined(scores: dict[str, dict[str, float]]) -> dict[str, dict[str, float]]:
    return {system: {name: x for name, x in each.items() if not math.isnan(x)} for system, each in scores.items()}


def _show(result: object, folder: Path) -> None:
    from senseweave.report.score_tables import contribution_table, pair_table

    parts = [repr(result)]
    if isinstance(result, senseweave.Experiment | senseweave.Suite):
        parts.append(pair_table(result.standings, result.standings.metric()))
    if isinstance(result, senseweave.Experiment):
        parts += [contribution_table(result.contributions), repr(result.official) if result.official else ""]
    print("\n\n".join(filter(None, [*parts, f"Report: {folder / 'report.html'}"])))
