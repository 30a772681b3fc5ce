"""Whole commands, with cold and warm caches. Usage: commands.py [NAME...]"""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import data, timed

import senseweave
from senseweave.data.collection import Collection
from senseweave.data.inputs import Inputs
from senseweave.data.settings import DataSettings

EXPERIMENTS = Path(__file__).parents[1] / "experiments"


def command(*arguments: object) -> Callable[[], object]:
    return lambda: subprocess.run(
        [sys.executable, "-m", "senseweave", *map(str, arguments)], check=True, capture_output=True
    )


def places(folder: Path) -> tuple[object, ...]:
    return "--cache", folder / "cache", "--out", folder / "out", "--overwrite"


def start_up(folder: Path) -> None:
    timed("senseweave --help", command, "--help")
    timed("senseweave example", command, "example", folder / "demo", "--cache", folder / "cache")


def thesis(folder: Path) -> None:
    for state in ("cold", "warm"):
        timed(f"run nakanishi2011.yaml, {state}", command, "run", EXPERIMENTS / "nakanishi2011.yaml", *places(folder))


def corpora(folder: Path) -> None:
    for path, words in (("ja/kyoto-wikipedia.jsonl.gz", ("市場", "開く")), ("en/oanc.jsonl.gz", ("bank", "plant"))):
        for word, state in zip(words, ("first", "later"), strict=True):
            arguments = "induce", data(path), "--word", word, "--preset", "classic", *places(folder)
            timed(f"induce {path}, {state} word", command, *arguments)


def _grid(folder: Path, grid: dict[str, list[object]]) -> Callable[[], object]:
    usages = {"path": data("ja/tatoeba-senses.tsv"), "background": data("ja/livedoor.tar.xz"), "max_usages": 50}
    return lambda: senseweave.run(
        {"data": usages, "pipeline": "thesis", "grid": grid}, runtime=senseweave.Runtime(folder)
    )


def grid(folder: Path) -> None:
    axes = {
        "normalizer": ["none", "relative", "z-score", "rank"],
        "combiner": ["max", {"use": "max", "labels": False}, "weighted-sum"],
        "stop.clusters": [10, 15],
    }
    timed("senseweave.run, one strategy, cold", _grid, folder / "one", {})
    timed("senseweave.run, 24 strategies, cold", _grid, folder / "all", axes)


def _index(folder: Path, path: str) -> Callable[[], object]:
    return lambda: Collection(DataSettings(path=[data(path)], language="ja"), senseweave.Runtime(folder)).recipe.open()


def _bare_sudachi(folder: Path, path: str) -> Callable[[], object]:
    from sudachipy import Dictionary

    documents = Inputs([data(path)], senseweave.Runtime(folder).store).documents()
    lines = [line[:10_000] for each in documents for line in each.text.split("\n")]
    tokenize = Dictionary().tokenizer("A").tokenize
    return lambda: sum(
        len([(m.surface(), m.normalized_form(), m.part_of_speech_id()) for m in tokenize(line)]) for line in lines
    )


def analysis(folder: Path) -> None:
    for path in ("ja/kyoto-wikipedia.jsonl.gz", "ja/livedoor.tar.xz"):
        timed(f"reading and indexing {path}, all cores", _index, folder, path)
        timed("Sudachi alone on its text in memory, one core", _bare_sudachi, folder, path)


def scoring(folder: Path) -> None:
    keys = data("en/semeval2013/keys")
    for key in ("systems/AI-KU/base/y-22-cluster-test.key", "systems/Sapienza/system-1/Sapienza.system1.key"):
        timed(
            f"score {Path(key).name}", command, "score", keys / "gold/all.key", keys / key, "--protocol", "semeval2013"
        )


if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (start_up, thesis, corpora, grid, analysis, scoring)}
    for name in sys.argv[1:] or benchmarks:
        with TemporaryDirectory() as scratch:
            benchmarks[name](Path(scratch))
