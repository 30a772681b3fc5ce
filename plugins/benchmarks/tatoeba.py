import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from senseweave import Benchmark, Component, Download, hookimpl
from senseweave.toolkit import InputError, sources

EXPORTS = "https://downloads.tatoeba.org/exports"
# A reading picks one of several dictionary entries.
WORDS = (
    "お願い ノート 一致 不自由 以下 例 借りる 僅か 先生(せんせい) 切る 勤める 向く 回す 年(とし) 必要 抱える "
    "掛かる 曲がる 月(つき) 法 流れる 番(ばん) 禁煙 競争 組織 結構 自然 記録 誘う 迎える 降りる 限り"
)
# An index lists a sentence's words in order, each as headword(reading)[sense]{form}~ with all but the first optional.
INDEXED = re.compile(
    r"(?P<word>[^\s(\[{|~]+)(?:\|\d+)?(?:\((?P<reading>[^)]*)\))?(?:\[(?P<sense>\d+)\])?(?:\{(?P<form>[^}]*)\})?~?"
)


class Tatoeba(Benchmark):
    """About 4,400 Japanese sentences of 32 words, with JMdict sense numbers, built from Tatoeba's indices."""

    language = "ja"
    licence = "CC BY 2.0 FR"
    citation = "The Tanaka Corpus, with indices by Jim Breen, EDRDG and Tatoeba's volunteers."
    path = "ja/tatoeba-senses.tsv"
    downloads = (
        Download(f"{EXPORTS}/per_language/jpn/jpn_sentences.tsv.bz2"),
        Download(f"{EXPORTS}/jpn_indices.tar.bz2"),
    )
    checksum = "5b75eb9c86d669b2f5691cfb05b60e6aad26c94f997d4b285800606e9de72a3b"
    may_differ = "Tatoeba publishes only its latest sentences."

    def build(self, files: Sequence[Path], folder: Path) -> None:
        texts = {number: text for number, _, text in _rows(files[0])}
        wanted = {(match["word"], match["reading"] or "") for match in INDEXED.finditer(WORDS)}
        lines = {}
        for number, _, index in _rows(files[1]):
            for match, start, end in _located(texts.get(number, ""), index):
                word, reading = match["word"], match["reading"] or ""
                if match["sense"] and (word, reading) in wanted:
                    cells = f"{number}.{start}", word, reading, int(match["sense"]), start, end, texts[number]
                    lines[word, int(number), start] = "\t".join(map(str, cells)) + "\n"
        if not lines:
            raise InputError(f"{files[1].name}: no sense of the 32 words is indexed here. The format may have changed.")
        (folder / self.path).parent.mkdir(parents=True)
        table = "id\tword\treading\tsense\tstart\tend\ttext\n" + "".join(lines[key] for key in sorted(lines))
        (folder / self.path).write_bytes(table.encode())


def _rows(file: Path) -> Iterator[list[str]]:
    for source in sources(file):
        for line in source.lines():
            cells = line.rstrip("\n").split("\t")
            if len(cells) == 3 and cells[0].isdecimal():
                yield cells


def _located(text: str, index: str) -> Iterator[tuple[re.Match[str], int, int]]:
    """Each word is sought after the one before it. One that was edited out of the sentence is passed over."""
    position = 0
    for match in INDEXED.finditer(index):
        form = match["form"] or match["word"]
        start = text.find(form, position)
        if start >= 0:
            position = start + len(form)
            yield match, start, position


@hookimpl
def register_components() -> list[type[Component]]:
    return [Tatoeba]
