"""Time and memory on very large inputs, made from OANC. Usage: scale.py [usages|tokens]..."""

import gzip
import json
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import command, places
from timing import data, timed


def documents() -> list[str]:
    with gzip.open(data("en/oanc.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def usages(folder: Path) -> None:
    """A million distinct usages: the word is put in the middle of stretches of 12 words."""
    words, draw = [word for text in documents() for word in text.split() if word.isalpha()], random.Random(0)
    starts = draw.sample(range(len(words) - 12), 1_000_000)
    with (corpus := folder / "corpus.jsonl").open("w", encoding="utf-8") as file:
        for first in range(0, len(starts), 100):
            parts = ([*words[at : at + 6], "bank", *words[at + 6 : at + 12]] for at in starts[first : first + 100])
            print(json.dumps({"text": "\n\n".join(" ".join(part) + "." for part in parts)}), file=file)
    arguments = "induce", corpus, "--word", "bank", "--preset", "classic", *places(folder)
    timed("induce, a word with a million usages", command, *arguments)


def tokens(folder: Path) -> None:
    """Copies of the 11M-token corpus, each with its own ending, so that none is a duplicate."""
    texts = documents()
    for copies in (1, 9):
        with (corpus := folder / f"{copies}.jsonl").open("w", encoding="utf-8") as file:
            for copy in range(copies):
                file.writelines(json.dumps({"text": f"{text}\n\nCopy {copy}."}) + "\n" for text in texts)
        arguments = "induce", corpus, "--word", "crane", "--preset", "classic", *places(folder)
        timed(f"induce, first word, {11 * copies}M tokens", command, *arguments)


if __name__ == "__main__":
    for name in sys.argv[1:] or ("usages", "tokens"):
        with TemporaryDirectory() as scratch:
            {"usages": usages, "tokens": tokens}[name](Path(scratch))
