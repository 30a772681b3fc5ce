"""The commands for finding senses and working with them."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import senseweave
from senseweave.cli import options


def add_commands(commands: options.Commands) -> None:
    _add_induction_options(options.add_command(commands, "induce", induce))

    parser = options.add_command(commands, "novel", novel)
    _add_induction_options(parser)
    parser.add_argument("--linker", metavar="NAME", help="how clusters are judged (default: the preset's)")
    parser.add_argument(
        "--min-frequency",
        type=int,
        default=100,
        metavar="N",
        help="without --word, scan the words that occur this often (default: 100)",
    )

    parser = options.add_command(commands, "verbs", verbs)
    parser.add_argument("input", nargs="+", metavar="CORPUS")
    parser.add_argument("--verb", action="append", required=True, metavar="V", help="may be repeated, for a thesaurus")
    parser.add_argument("--case", metavar="C", help="a particle, obj, subj or a preposition (default: を or obj)")
    options.add_output(parser)
    parser.add_argument(
        "--method", "--preset", metavar="NAME", help="yokoyama, classic or neural (default: the best installed)"
    )
    options.add_parameters(parser)
    parser.add_argument("--gold", metavar="FILE", help="a table of noun and sense, to score against")
    parser.add_argument("--lang", metavar="L", help="such as ja or en (default: recognized)")
    options.add_encoding(parser)
    options.add_runtime(parser)

    parser = options.add_command(commands, "tag", tag)
    _add_result(parser)
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a usage table or a corpus")
    options.add_output(parser)
    parser.add_argument("--background", action="append", metavar="PATH", help="where the result's corpus has moved")
    options.add_encoding(parser)
    options.add_runtime(parser)

    parser = options.add_command(commands, "export", export)
    _add_result(parser)
    parser.add_argument("--format", default="csv", metavar="NAME", help="csv (default), tei-lex0 or candidates")
    parser.add_argument("--examples", type=int, default=3, metavar="N", help="examples for each sense (default: 3)")
    parser.add_argument("--out", metavar="FILE", help="default: standard output")
    options.add_overwrite(parser)


def induce(arguments: Namespace) -> None:
    """Find the senses of words in a corpus or a usage table."""
    result = senseweave.induce(arguments.input, arguments.out, **_induction_options(arguments))
    _show(result, arguments)


def novel(arguments: Namespace) -> None:
    """Find the senses that a dictionary, or an earlier period, lacks."""
    from senseweave.report.novelty_summary import novelty_summary

    given = {"linker": arguments.linker, "min_frequency": arguments.min_frequency, **_induction_options(arguments)}
    result = senseweave.novel(arguments.input, arguments.out, **given)
    _show(novelty_summary(result.saved), arguments)


def verbs(arguments: Namespace) -> None:
    """Split a verb's senses by clustering the nouns that it takes."""
    from senseweave.tasks.plan import best_installed

    method = {"use": arguments.method or best_installed(), **options.parameters(arguments)}
    given = {
        "method": method,
        "gold": arguments.gold,
        "language": arguments.lang,
        "encoding": arguments.encoding,
        **options.run_options(arguments),
    }
    _show(senseweave.verbs(arguments.input, arguments.verb, arguments.case, arguments.out, **given), arguments)


def tag(arguments: Namespace) -> None:
    """Put new usages into the senses of a saved result."""
    given = {
        "edits": arguments.edits,
        "background": arguments.background,
        "encoding": arguments.encoding,
        **options.run_options(arguments),
    }
    tagging = senseweave.tag(arguments.result, arguments.input, arguments.out, **given)
    print(f"{tagging!r}\n\nTags: {Path(arguments.out, 'assignments.tsv')}")


def export(arguments: Namespace) -> None:
    """Write the senses of a saved result with their best examples."""
    given = {"edits": arguments.edits, "examples": arguments.examples, "overwrite": arguments.overwrite}
    text = senseweave.export(arguments.result, arguments.format, arguments.out, **given)
    if arguments.out is None:
        from senseweave.report.sense_table import for_excel

        if arguments.format.lower() in ("csv", "candidates"):
            text = for_excel(text)
        sys.stdout.buffer.write(text.encode())  # UTF-8, whatever the terminal's encoding


def _add_induction_options(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a corpus, a usage table or a benchmark file")
    options.add_output(parser)
    parser.add_argument(
        "--preset", metavar="NAME", help="neural, label-free, classic, thesis or a spec (default: the best installed)"
    )
    parser.add_argument(
        "--detail", type=float, metavar="X", help="from -3 for coarser senses to 3 for finer (default: 0)"
    )
    parser.add_argument(
        "--adapter", metavar="DIR", help="an encoder from `senseweave train`, in place of the shipped one"
    )
    options.add_data(parser)
    options.add_runtime(parser)


def _induction_options(arguments: Namespace) -> dict[str, Any]:
    method = {"preset": arguments.preset, "adapter": arguments.adapter, "detail": arguments.detail}
    return {**method, **options.data_options(arguments), **options.run_options(arguments)}


def _show(result: object, arguments: Namespace) -> None:
    print(f"{result}\n\nReport: {Path(arguments.out, 'report.html')}")


def _add_result(parser: ArgumentParser) -> None:
    parser.add_argument("result", metavar="RESULT_DIR")
    parser.add_argument("--edits", metavar="FILE", help="an edits.json to apply after the decisions in RESULT_DIR")
