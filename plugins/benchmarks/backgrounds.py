"""Unlabelled corpora, for `data.background`."""

import gzip
import io
import json
import tarfile
import zipfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from senseweave import Benchmark, Component, Download, hookimpl
from senseweave.toolkit import sources


class Livedoor(Benchmark):
    """A background: 7,367 Japanese news articles, 5M tokens."""

    language = "ja"
    licence = "CC BY-ND 2.1 JP"
    citation = "The livedoor news corpus, RONDHUIT and NHN Japan."
    path = "ja/livedoor.tar.xz"
    downloads = (Download("https://www.rondhuit.com/download/ldcc-20140209.tar.gz"),)
    checksum = "178ad00e6d1073d83ce7ede83cbfffb7bcb192c9e5abbb503733d10b58dff92a"

    def build(self, files: Sequence[Path], folder: Path) -> None:
        (folder / self.path).parent.mkdir(parents=True)
        with tarfile.open(folder / self.path, "w:xz", preset=1) as archive:
            for source in sources(files[0]):
                with source.opener() as stream:
                    content = stream.read()
                member = tarfile.TarInfo("/".join(["livedoor", *PurePosixPath(source.name).parts[-2:]]))
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))


class Oanc(Benchmark):
    """A background: the written part of the Open American National Corpus. The download is 655 MB."""

    language = "en"
    licence = "free for any use"
    citation = "The Open American National Corpus."
    path = "en/oanc.jsonl.gz"
    downloads = (Download("https://www.anc.org/OANC/OANC_GrAF.zip"),)
    checksum = "571f726108ab66a53fc0f4c33d746522c741f1811e895f58ba7aeb13dc40d539"
    may_differ = "The manual used 6,145 of these documents, converted otherwise."

    def build(self, files: Sequence[Path], folder: Path) -> None:
        (folder / self.path).parent.mkdir(parents=True)
        # Most of the archive is annotation, which is never unpacked.
        with zipfile.ZipFile(files[0]) as archive, gzip.open(folder / self.path, "wt", encoding="utf-8") as out:
            for name in sorted(archive.namelist()):
                parts = PurePosixPath(name.partition("data/")[2].removesuffix(".txt")).parts
                if name.endswith(".txt") and len(parts) > 2 and parts[0].startswith("written"):
                    text = archive.read(name).decode(errors="replace")
                    out.write(json.dumps({"id": "/".join(parts[1:]), "genre": parts[1], "text": text}) + "\n")


@hookimpl
def register_components() -> list[type[Component]]:
    return [Livedoor, Oanc]
