"""The commands for comparing systems."""

import json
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
    parser.add_argument("gold", metavar="GOLD", help="a key file, or labelled data")
    parser.add_argument("answers", metavar="SYSTEM", help="a key file, or an assignments.tsv")
    parser.add_argument("--protocol", default="thesis", metavar="NAME", help="see `plugins list protocol`")
    parser.add_argument("--system", metavar="NAME", help="which of the file's systems to score")
    parser.add_argument("--splits", metavar="DIR", help="SemEval-2010's mapping and test keys")
    parser.add_argument("--json", action="store_true", help="print a flat JSON object")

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
    """Score a system's answers as a shared task does."""
    protocol = {"use": arguments.protocol, **({"splits": arguments.splits} if arguments.splits else {})}
    scores = senseweave.score(arguments.gold, arguments.answers, protocol, system=arguments.system)
    print(json.dumps(scores) if arguments.json else "\n".join(f"{name:<22}{x:.4f}" for name, x in scores.items()))


def key(arguments: Namespace) -> None:
    """Write assignments or gold senses as a SemEval key file."""
    labels = senseweave.read_key(arguments.input, arguments.system, arguments.gold)
    senseweave.write_key(labels, arguments.out, arguments.overwrite)


def example(arguments: Namespace) -> None:
    """Copy a small model-written example into a folder, and run it."""
    _show(senseweave.example(arguments.folder, **options.run_options(arguments)), Path(arguments.folder, "results"))


def _show(experiment: object, folder: Path) -> None:
    from senseweave.report.score_tables import contribution_table

    wins = contribution_table(experiment) if isinstance(experiment, senseweave.Experiment) else ""
    parts = repr(experiment), wins, f"Report: {folder / 'report.html'}"
    print("\n\n".join(filter(None, parts)))
