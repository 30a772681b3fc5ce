"""WordNets as tab files and as Princeton's database. A sense's id is its synset's."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from senseweave import Component, Definition, Dictionary, Source, hookimpl, single_source
from senseweave.toolkit import sources

POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
OMW_LINE = re.compile(r"^\d{8}-[nvasr]\t(\w+:)?(lemma|def|exe)\t", re.MULTILINE)


class OmwTab(Dictionary):
    """An Open Multilingual Wordnet tab file. Definitions in the lemmas' language are preferred."""

    lists_common_senses_first = False

    def recognizes(self, path: Path) -> bool:
        return any(OMW_LINE.search(source.head) for source in _first_files(path))

    def read(self, path: Path) -> Iterator[Definition]:
        synsets: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for line in (line for source in sources(path) for line in source.lines() if OMW_LINE.match(line)):
            synset, field, *values = line.rstrip().split("\t")
            synsets[synset][field] += values[-1:]
        for synset, fields in synsets.items():
            for prefix in [field.removesuffix("lemma") for field in fields if field.endswith("lemma")]:
                words = fields[f"{prefix}lemma"]
                gloss = "; ".join(fields[f"{prefix}def"] or fields["eng:def"] or words)
                yield Definition(words, synset, gloss, fields[f"{prefix}exe"], POS[synset[-1]])


class WordnetDatabase(Dictionary):
    """Princeton WordNet's own folder, such as Debian's `wordnet-base` in /usr/share/wordnet."""

    def recognizes(self, path: Path) -> bool:
        return (path / "index.noun").is_file() and (path / "data.noun").is_file()

    def read(self, path: Path) -> Iterator[Definition]:
        for part, letter in (("noun", "n"), ("verb", "v"), ("adj", "a"), ("adv", "r")):
            if (path / f"index.{part}").is_file():
                synsets = {line[:8]: _Synset.parse(line) for line in _entries(path / f"data.{part}")}
                for word, _, count, *rest in map(str.split, _entries(path / f"index.{part}")):
                    for offset in rest[-int(count) :]:
                        synset = synsets[offset]
                        yield Definition(
                            [word],
                            f"{offset}-{letter}",
                            re.split(r'[;:]\s*"', synset.gloss)[0].strip(),
                            re.findall('"(.+?)"', synset.gloss),
                            POS[letter],
                            keys=synset.sense_keys(word, synsets),
                            synonyms=[other.replace("_", " ") for other, _ in synset.members if other != word],
                        )


class _Synset(NamedTuple):
    """A line of a data file, as wndb(5) describes it."""

    lexicographer_file: str
    type: str
    members: list[tuple[str, int]]
    """Each lemma, with the number that tells its senses in one lexicographer file apart."""
    head: str
    """The offset of an adjective satellite's head."""
    gloss: str

    @classmethod
    def parse(cls, line: str) -> "_Synset":
        data, _, gloss = line.partition("|")
        _, lexicographer_file, synset_type, count, *rest = data.split()
        listed, pointers = rest[: 2 * int(count, 16)], rest[2 * int(count, 16) :]
        lemmas = [word.lower().partition("(")[0] for word in listed[::2]]
        numbers = [int(number, 16) for number in listed[1::2]]
        head = pointers[pointers.index("&") + 1] if synset_type == "s" and "&" in pointers else ""
        return cls(lexicographer_file, synset_type, list(zip(lemmas, numbers, strict=True)), head, gloss)

    def sense_keys(self, word: str, synsets: Mapping[str, "_Synset"]) -> list[str]:
        """Such as bank%1:14:00::, as senseidx(5) describes them."""
        head = "{}:{:02}".format(*synsets[self.head].members[0]) if self.head in synsets else ":"
        start = f"{word}%{'nvars'.index(self.type) + 1}:{self.lexicographer_file}"
        return [f"{start}:{number:02}:{head}" for lemma, number in self.members if lemma == word]


def _entries(file: Path) -> Iterator[str]:
    """The licence at the top is indented."""
    return (line for line in single_source(file).lines() if not line[0].isspace())


def _first_files(path: Path) -> Iterator[Source]:
    return itertools.islice(sources(path), 5)


@hookimpl
def register_components() -> list[type[Component]]:
    return [OmwTab, WordnetDatabase]
