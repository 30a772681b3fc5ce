"""Whole commands, with cold and warm caches.

Usage: commands.py [--beside FOLDER] [NAME...]
FOLDER is where `pip install --target` has put another release. The rows that say "before" are then that release's.
A name such as `verbs` runs a small and a large input, and `verbs:small` only one. `first_word:en` picks a language.
"""

import compileall
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from timing import data, timed

import senseweave
import senseweave_plugins
from senseweave.data.collection import Collection
from senseweave.data.inputs import Inputs
from senseweave.data.settings import DataSettings

EXPERIMENTS = Path(__file__).parents[1] / "experiments"
SAMPLE = Path(senseweave.__file__).parent / "sample"
# Each corpus has 11M tokens. Its first word, then later ones from rare to frequent.
CORPORA = {
    "en": ("en/oanc.jsonl.gz", "spring", ("crane", "bright", "plant")),
    "ja": ("ja/kyoto-wikipedia.jsonl.gz", "市場", ("積む", "深い", "開く")),
}


class Bench(NamedTuple):
    folder: Path
    part: str
    """A language, or `small` or `large`."""
    beside: str | None

    def releases(self) -> Iterator[tuple[str, str | None, Path]]:
        """A label, where it is installed, and a folder of its own."""
        if self.beside:
            yield "before", self.beside, self.folder / "before"
        yield "now", None, self.folder / "now"

    def time(self, label: str, *arguments: object) -> None:
        timed(f"{label}, {self.part}", command, *arguments)

    def pick(self, small: Sequence[object], large: Sequence[object]) -> Sequence[object]:
        return small if self.part == "small" else large


def command(*arguments: object) -> Callable[[], object]:
    return python(None, "-m", "senseweave", *arguments)


def python(release: str | None, *arguments: object) -> Callable[[], object]:
    environment = os.environ | ({"PYTHONPATH": release} if release else {})

    def run() -> None:
        done = subprocess.run([sys.executable, *map(str, arguments)], env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)

    return run


def places(folder: Path, out: str = "out") -> tuple[object, ...]:
    return "--cache", folder / "cache", "--out", folder / out, "--overwrite"


def first_word(bench: Bench) -> None:
    """A cold corpus, with each release's default preset."""
    path, word, _ = CORPORA[bench.part]
    for label, release, folder in bench.releases():
        # Models are downloaded, and the engine compiled, once for an installation.
        sample = SAMPLE / ("english.tsv" if bench.part == "en" else "japanese.tsv")
        python(release, "-m", "senseweave", "induce", sample, *places(folder / "warm-up"))()
        script, notes = Path(__file__).with_name("first_encoding.py"), folder / "notes"
        arguments = script, notes, "induce", data(path), "--word", word, *places(folder)
        timed(f"{label}: first word, {word}, whole command", _noting_start, notes, release, *arguments)
        for stage, moment in zip(("encoding starts", "a usage is encoded"), notes.read_text().split(), strict=True):
            seconds = float(moment) - float(notes.with_name("start").read_text())
            print(f"{f'{label}: first word, {word}, until {stage}':<70}{seconds:9.2f} s", flush=True)


def _noting_start(notes: Path, release: str | None, *arguments: object) -> Callable[[], object]:
    return lambda: (notes.with_name("start").write_text(str(time.time())), python(release, *arguments)())


def later_word(bench: Bench) -> None:
    """From the command line, with `classic`."""
    path, first, later = CORPORA[bench.part]
    for label, release, folder in bench.releases():
        for word in (first, *later):
            arguments = "-m", "senseweave", "induce", data(path), "--word", word, "--preset", "classic", *places(folder)
            timed(
                f"{label}: classic, {'first' if word == first else 'later'} word, {word}", python, release, *arguments
            )


def open_corpus(bench: Bench) -> None:
    """Commit 2ea9dc9 has no `OpenCorpus`. There, a word's usages take the command that `later_word` times."""
    path, first, later = CORPORA[bench.part]
    corpus = _step("OpenCorpus, cold", senseweave.OpenCorpus, data(path), runtime=senseweave.Runtime(bench.folder))
    for word in (first, later[0]):
        _step(f"usages of {word}, in raw text", corpus.usages, word)
    _step("index", corpus.index)
    for word in (first, *later):
        _step(f"usages of {word}, in the index", corpus.usages, word)


def _step(label: str, action: Callable[..., Any], *arguments: object, **options: object) -> Any:
    """In this process, for what keeps its state between calls."""
    start = time.perf_counter()
    result = action(*arguments, **options)
    size = f" ({len(result):,})" if isinstance(result, list) else ""
    print(f"{label + size:<70}{time.perf_counter() - start:9.2f} s", flush=True)
    return result


def thesis(bench: Bench) -> None:
    spec = EXPERIMENTS / "nakanishi2011.yaml"
    for state in ("cold", "warm"):
        timed(f"run {spec.name}, {state}", command, "run", spec, *places(bench.folder))


def start_up(bench: Bench) -> None:
    for arguments in (["--help"], ["plugins", "list"], ["data", "list"], ["plugins", "schema"]):
        timed(" ".join(arguments), command, *arguments)
    timed("example", command, "example", bench.folder / "demo", "--cache", bench.folder / "cache")


def _induced(bench: Bench) -> tuple[Path, Path]:
    """A labelled input of 68 or of 4,664 usages, and its senses."""
    (source,) = bench.pick([SAMPLE / "english.tsv"], [data("en/semeval2013/contexts/senseval2-format")])
    bench.time("induce --preset classic", "induce", source, "--preset", "classic", *places(bench.folder, "senses"))
    return Path(str(source)), bench.folder / "senses"


def results(bench: Bench) -> None:
    """`induce`, and the commands that take its result."""
    source, senses = _induced(bench)
    bench.time("tag", "tag", senses, source, *places(bench.folder))
    for format in ("csv", "tei-lex0"):
        bench.time(f"export --format {format}", "export", senses, "--format", format)
    bench.time("key", "key", senses / "assignments.tsv", "--out", bench.folder / "system.key")
    (gold,) = bench.pick([source], [data("en/semeval2013/keys/gold/all.key")])
    bench.time("score --protocol semeval2013", "score", gold, senses, "--protocol", "semeval2013")
    bench.time("cache", "cache", "--cache", bench.folder / "cache")
    bench.time("cache clear", "cache", "clear", "--cache", bench.folder / "cache")


def run(bench: Bench) -> None:
    given = bench.pick([], ["--data", data("ja/tatoeba-senses.tsv")])
    for state in ("cold", "warm"):
        bench.time(f"run compare.yaml, {state}", "run", SAMPLE / "compare.yaml", *given, *places(bench.folder))


def novel(bench: Bench) -> None:
    given = bench.pick([SAMPLE / "japanese.tsv"], [data("ja/livedoor.tar.xz"), "--min-frequency", 3000])
    bench.time("novel", "novel", *given, "--dictionary", data("ja/jmdict-subset.xml.gz"), *places(bench.folder))


def verbs(bench: Bench) -> None:
    given = bench.pick([data("ja/ud-gsd"), "--verb", "持つ"], [data("ja/aozora-tsumu"), "--verb", "積む"])
    bench.time("verbs", "verbs", *given, *places(bench.folder))


def train(bench: Bench) -> None:
    given = bench.pick([SAMPLE / "homonyms.tsv", "--steps", 2], [data("ja/tatoeba-senses.tsv"), "--steps", 20])
    bench.time(f"train, {given[-1]} steps", "train", *given, *places(bench.folder))


def workbench(bench: Bench) -> None:
    """What `serve` calls."""
    source, word = bench.pick([SAMPLE / "english.tsv", "bank"], [data(CORPORA["en"][0]), "bright"])
    runtime = senseweave.Runtime(bench.folder / "cache")
    opened = _step(f"Workbench, {bench.part}", senseweave.Workbench, bench.folder / "work", source, runtime=runtime)
    _step("concordance", opened.usages, word)
    _step("first senses", opened.add, word, quick=True)
    _step("all senses", opened.add, word)
    lines = _step("lines", opened.lines, word)
    _step("new sense", opened.new_sense, word, [line.id for line in lines[:5]], "mine")
    _step("undo", opened.undo)
    _step("export", opened.export)
    _step("close", opened.close)


def _grid(folder: Path, grid: dict[str, list[object]]) -> Callable[[], object]:
    usages = {"path": data("ja/tatoeba-senses.tsv"), "background": data("ja/livedoor.tar.xz"), "max_usages": 50}
    return lambda: senseweave.run(
        {"data": usages, "pipeline": "thesis", "grid": grid}, runtime=senseweave.Runtime(folder)
    )


def grid(bench: Bench) -> None:
    axes = {
        "normalizer": ["none", "relative", "z-score", "rank"],
        "combiner": ["max", {"use": "max", "labels": False}, "weighted-sum"],
        "stop.clusters": [10, 15],
    }
    timed("senseweave.run, one strategy, cold", _grid, bench.folder / "one", {})
    timed("senseweave.run, 24 strategies, cold", _grid, bench.folder / "all", axes)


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


def analysis(bench: Bench) -> None:
    for path in ("ja/kyoto-wikipedia.jsonl.gz", "ja/livedoor.tar.xz"):
        timed(f"reading and indexing {path}, all cores", _index, bench.folder, path)
        timed("Sudachi alone on its text in memory, one core", _bare_sudachi, bench.folder, path)


BENCHMARKS = {
    **dict.fromkeys((first_word, later_word, open_corpus), tuple(CORPORA)),
    **dict.fromkeys((thesis, start_up, grid, analysis), ("",)),
    **dict.fromkeys((results, run, novel, verbs, train, workbench), ("small", "large")),
}

if __name__ == "__main__":
    jobs = {(each.__name__, part): each for each, parts in BENCHMARKS.items() for part in parts}
    names = [each.__name__ for each in BENCHMARKS]
    parser = ArgumentParser(usage=__doc__)
    parser.add_argument("--beside")
    parser.add_argument("names", nargs="*", help=", ".join(names))
    given = parser.parse_args()
    for package in (senseweave, senseweave_plugins):  # as installing does, unless it is editable
        compileall.compile_dir(package.__path__[0], quiet=1)
    for asked in given.names or names:
        if not (chosen := [(name, part) for name, part in jobs if asked in (name, f"{name}:{part}")]):
            parser.error(f"there is no benchmark '{asked}'. Choose from {', '.join(names)}.")
        for name, part in chosen:
            with TemporaryDirectory() as scratch:
                jobs[name, part](Bench(Path(scratch), part, given.beside and os.path.abspath(given.beside)))
