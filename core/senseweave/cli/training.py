"""The command for training an adapter."""

from argparse import Namespace

import senseweave
from senseweave.base.errors import SpecError
from senseweave.cli import options


def add_commands(commands: options.Commands) -> None:
    parser = options.add_command(commands, "train", train)
    parser.add_argument("input", nargs="*", metavar="INPUT", help="usages with a 'sense' column")
    options.add_output(parser)
    parser.add_argument("--config", metavar="FILE.yaml", help="the data and settings; other options replace its own")
    parser.add_argument("--dictionary", metavar="PATH", help="glosses and examples, under the ids that the tags use")
    parser.add_argument("--lang", metavar="L", help="such as ja or en (default: recognized)")
    parser.add_argument("--base", metavar="MODEL", help="a Hugging Face name or a folder (default: by language)")
    parser.add_argument("--steps", type=int, metavar="N", help="batches to learn from (default: 300)")
    parser.add_argument("--seed", type=int, metavar="N", help="default: 0")
    options.add_parameters(parser)
    options.add_runtime(parser)


def train(arguments: Namespace) -> None:
    """Train an encoder on sense-tagged usages, to tell the senses of other words apart."""
    data = None
    if arguments.input:
        data = {"path": arguments.input, "dictionary": arguments.dictionary, "language": arguments.lang}
    elif not arguments.config or arguments.dictionary or arguments.lang:
        raise SpecError("name the tagged usages to train on, or give --config without --dictionary and --lang.")
    changes = {"base": arguments.base, "steps": arguments.steps, "seed": arguments.seed}
    changes |= options.parameters(arguments) | options.run_options(arguments)
    senseweave.train(data, arguments.out, config=arguments.config, **changes)
    print(f"Adapter: {arguments.out}\nUse it with: senseweave induce INPUT --adapter {arguments.out} --out DIR")
