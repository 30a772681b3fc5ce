"""The inputs on which plugins are checked: ordinary ones, and the awkward ones that real data brings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from senseweave.base.arrays import Floats
from senseweave.base.files.output import table_text
from senseweave.base.files.sources import single_source
from senseweave.base.files.tables import read_table
from senseweave.base.runtime import Runtime
from senseweave.data.collection import Collection
from senseweave.data.lexicon import Lexicon
from senseweave.data.settings import DataSettings
from senseweave.models.background import Background
from senseweave.models.given_vectors import with_vectors
from senseweave.studies.novelty.known import from_dictionary
from senseweave.studies.novelty.linker import KnownSense
from senseweave.studies.verbs.frames import VerbFrames, verb_frames
from senseweave.text.usage import Usage

EXAMPLE = Path(__file__).parents[1] / "sample"
DICTIONARY = [
    {"word": "bank", "sense": "1", "gloss": "a company that keeps money in accounts and makes loans"},
    {"word": "bank", "sense": "2", "gloss": "the ground beside a river or stream"},
]


def example_rows(name: str) -> list[dict[str, str]]:
    return [row.cells for row in read_table(single_source(EXAMPLE / name), ["text"])]


def example_corpus() -> str:
    return "".join(row["text"] + "\n" for row in example_rows("japanese.tsv"))


@dataclass(frozen=True)
class Samples:
    folder: Path
    """A scratch folder, for this process alone."""
    file: Path | None = None
    """A file in the format of the reader that is being checked."""

    def words(self) -> dict[str, tuple[list[Usage], Background]]:
        return _words(self.folder)

    def senses(self) -> Sequence[KnownSense]:
        """Those of the English usages' word."""
        (file := self.folder / "dictionary.csv").write_text(table_text(DICTIONARY), encoding="utf-8")
        dataset = Collection(
            DataSettings(path=[EXAMPLE / "english.tsv"], words=["bank"]), Runtime(self.folder, jobs=1)
        ).dataset()
        return from_dictionary(Lexicon.open(file, dataset.background.cache), dataset)[0].senses

    def verbs(self) -> dict[str, VerbFrames]:
        (file := self.folder / "corpus.txt").write_text(example_corpus(), encoding="utf-8")
        recipe = Collection(DataSettings(path=[file]), Runtime(self.folder, jobs=1)).recipe
        many, one = verb_frames(recipe, ["積む", "越える"], "を", Background(recipe, 10**6))
        return {"ordinary fillers": many, "one filler": one}

    def counts(self) -> dict[str, Floats]:
        """Contexts by words."""
        ordinary = np.random.default_rng(0).poisson(0.6, (30, 5)).astype(float)
        return {
            "ordinary counts": ordinary,
            "constant counts": np.outer(np.ones(4), [0, 1, 2]),
            "one context": ordinary[:1],
        }

    def matrices(self) -> dict[str, list[Floats]]:
        """Two views of the same usages."""
        random = np.random.default_rng(0)
        groups = np.eye(8)[np.repeat([0, 1, 2], [8, 6, 4])]
        ordinary = [groups + random.uniform(0, 0.4, groups.shape) for _ in range(2)]
        return {
            "ordinary similarities": ordinary,
            "negative similarities": [view - view.mean(axis=0) for view in ordinary],
            "constant similarities": [np.ones((6, 3))] * 2,
            "zero vectors": [np.zeros((6, 3))] * 2,
            "some zero and repeated vectors": [np.eye(3)[[0, 0, 1, 1, 2, 2]] * [1, 1, 0]] * 2,
            "one usage": [view[:1] for view in ordinary],
            "two usages": [view[:2] for view in ordinary],
        }

    def labels(self) -> dict[str, tuple[str, str]]:
        """Gold senses and clusters, a character for each usage."""
        return {
            "ordinary labels": ("aaaaabbbbccc", "111223334441"),
            "one sense and one cluster": ("aaaa", "1111"),
            "singletons": ("abcd", "1234"),
            "one usage": ("a", "1"),
        }

    def texts(self) -> dict[str, list[tuple[str, str]]]:
        return {
            "ordinary sentences": [("en", "She didn't  see the banks. They left!"), ("ja", "箱に 本をいれた。")],
            "empty and odd text": [("en", text) for text in ("", " \n", "…", "😀 a\u0301\u00a0b")],
        }


@cache
def _words(folder: Path) -> dict[str, tuple[list[Usage], Background]]:
    def word(path: Path, language: str) -> tuple[list[Usage], Background]:
        dataset = Collection(DataSettings(path=[path], language=language), Runtime(folder, jobs=1)).dataset()
        usages = [replace(u, translation=f"A {u.target.surface} is {u.text}") for u in dataset.words[0].usages]
        return usages, dataset.background

    def table(name: str, *texts: str) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(["word,text\n", *(f"bank,{text}\n" for text in texts)]), encoding="utf-8")
        return folder / name

    english, background = word(EXAMPLE / "english.tsv", "en")
    bare, bare_background = word(table("bare.csv", "bank", "Bank", "the bank ."), "en")
    unlocated, empty_background = word(table("unlocated.csv", "of the", "?"), "en")
    words = {
        "ordinary English usages": (english, background),
        "ordinary Japanese usages": word(EXAMPLE / "japanese.tsv", "ja"),
        "empty contexts": (bare, background),
        "some empty contexts": (bare + english[:3], background),
        "one usage": (english[:1], background),
        "usages in which the word was not found": (unlocated, background),
        "a background that lacks the context words": (english, bare_background),
        "a background with no content words": (english[:3], empty_background),
    }
    return {name: (usages, _with_letter_counts(usages, own)) for name, (usages, own) in words.items()}


def _with_letter_counts(usages: list[Usage], background: Background) -> Background:
    """Stands in for `data.vectors`."""
    counts = [[usage.text.count(letter) for letter in "aeiouをがに"] for usage in usages]
    return with_vectors(background, usages, {"letters": np.array(counts, dtype=float)})
