"""Input files as streams of text, whether loose, compressed, in folders or in archives."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from senseweave.base import limits
from senseweave.base.errors import InputError

DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
TAR = re.compile(r"\.(tar(\.(gz|bz2|xz))?|tgz|tbz2|txz)$", re.IGNORECASE)
NOT_DATA = re.compile(r"(readme|licen[cs]e|copying|changes|changelog|thumbs\.db|desktop\.ini)(\.(txt|md|html))?", re.I)
BROKEN = (EOFError, OSError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
SAMPLE_BYTES = 4 << 20
LEAST_CONFIDENCE = 0.01  # below it, a guess at the encoding gives garbled text
HEAD_CHARACTERS = 1 << 16
ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp932",
    "euc_jis_2004",
    "iso2022_jp_2",
    "cp1252",
    "mac-roman",
    "cp1250",
    "cp1251",
    "koi8-r",
    "cp1253",
    "cp1255",
    "cp1256",
    "gb18030",
    "big5hkscs",
    "cp949",
]


@dataclass(frozen=True)
class Source:
    """One input file. `name` cites it in results, and `path` is the file on disk that holds it."""

    name: str
    path: Path
    opener: Callable[[], IO[bytes]]
    packed_size: int
    alone: bool = False
    """Whether the user named this very file, rather than a folder or archive around it."""
    known_encoding: str | None = None

    @cached_property
    def suffix(self) -> str:
        """The extension in lower case, less any for compression."""
        suffixes = [s for s in PurePosixPath(self.name.lower()).suffixes if s not in DECOMPRESSORS]
        return suffixes[-1] if suffixes else ""

    @cached_property
    def encoding(self) -> str | None:
        """None for a file that is not text."""
        if self.known_encoding:
            return self.known_encoding
        import chardet

        # Plain ASCII fits most encodings, so the first block that holds anything else decides.
        with self._bytes() as stream:
            for number, block in enumerate(iter(partial(stream.read, SAMPLE_BYTES), b"")):
                _check_unpacking(self.name, number * SAMPLE_BYTES, self.packed_size)
                if number and block.isascii():
                    continue
                found = chardet.detect(block, max_bytes=SAMPLE_BYTES, include_encodings=ENCODINGS, compat_names=False)
                if found["encoding"] and found["confidence"] < LEAST_CONFIDENCE:
                    raise self.error(
                        None, "the encoding is unclear: the file is damaged, or mixes encodings. Save it as UTF-8."
                    )
                if found["encoding"] != "ascii":
                    return found["encoding"]
        return "utf-8"

    @cached_property
    def head(self) -> str:
        """The beginning of the text, for recognizing the format."""
        if self.encoding is None:
            return ""
        with self._bytes() as stream, io.TextIOWrapper(stream, self.encoding, errors="replace") as text:
            return text.read(HEAD_CHARACTERS)

    def at(self, line: int | None) -> str:
        return f"{self.name}, line {line}" if line else self.name

    def error(self, line: int | None, message: str) -> InputError:
        return InputError(f"{self.at(line)}: {message}")

    def lines(self) -> Iterator[str]:
        """The lines, each ending in a newline except perhaps the last."""
        if self.encoding is None:
            raise self.error(None, "this is not a text file. Save it as text, such as CSV in UTF-8.")
        with self._bytes() as stream, io.TextIOWrapper(stream, self.encoding, errors="surrogateescape") as text:
            size = 0
            for number, line in enumerate(iter(partial(text.readline, limits.LINE_CHARACTERS + 1), ""), 1):
                if len(line) > limits.LINE_CHARACTERS:
                    limit = f"{limits.LINE_CHARACTERS:,}"
                    raise self.error(number, f"this line is over the limit of {limit} characters. Split it.")
                if not is_encodable(line):
                    raise self.error(number, f"the file is in {self.encoding} but this line is not. Save it as UTF-8.")
                size += len(line)
                if size > limits.UNPACK_ALLOWANCE:
                    _check_unpacking(self.name, size, self.packed_size)
                yield line

    def text(self) -> str:
        parts, size = [], 0
        for line in self.lines():
            parts.append(line)
            size += len(line)
            if size > limits.WHOLE_FILE_BYTES:
                raise _too_large(self.name)
        return "".join(parts)

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        decompress = DECOMPRESSORS.get(PurePosixPath(self.name).suffix.lower())
        with _reading(self.name), self.opener() as stream:
            yield decompress(stream) if decompress else stream


def is_encodable(text: str) -> bool:
    """False if the text holds lone surrogates, which stand for bytes or escapes that are not characters."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def sources(path: Path) -> Iterator[Source]:
    """The files at a path. In folders and archives, hidden files, licences and READMEs are not data."""
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if file.is_file() and _is_data(inside := file.relative_to(path).as_posix()):
                yield from _unpack(file, f"{path.resolve().name}/{inside}", alone=False)
    elif path.exists():
        yield from _unpack(path, path.name, alone=True)
    else:
        raise InputError(f"{path}: there is no such file or folder.")


def single_source(path: Path) -> Source:
    if not path.is_file():
        raise InputError(f"{path}: there is no such file.")
    return Source(str(path), path, lambda: path.open("rb"), path.stat().st_size, alone=True)


def _unpack(file: Path, name: str, alone: bool) -> Iterator[Source]:
    """Archive members are read into memory, never extracted, so their names cannot reach the disk."""
    packed = file.stat().st_size
    if not (TAR.search(name) or name.lower().endswith(".zip")):
        yield Source(name, file, lambda: file.open("rb"), packed, alone)
        return
    unpacked = 0
    with _reading(name):
        for member, size, opener in _tar_members(file) if TAR.search(name) else _zip_members(file):
            unpacked += size
            _check_unpacking(name, unpacked, packed)
            if size > limits.WHOLE_FILE_BYTES:
                raise _too_large(f"{name}/{member}")
            if _is_data(member):
                with opener() as stream:
                    content = stream.read()
                yield Source(f"{name}/{member}", file, partial(io.BytesIO, content), min(size, packed))


def _tar_members(file: Path) -> Iterator[tuple[str, int, Callable[[], Any]]]:
    with tarfile.open(file, errors="replace") as archive:
        for member in archive:
            if member.isfile():
                yield member.name.removeprefix("./"), member.size, partial(archive.extractfile, member)


def _zip_members(file: Path) -> Iterator[tuple[str, int, Callable[[], Any]]]:
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise InputError(f"{file}: this archive has a password. Unpack it first.")
            if not member.is_dir():
                yield member.filename, member.file_size, partial(archive.open, member)


def _is_data(name: str) -> bool:
    parts = PurePosixPath(name).parts
    hidden = any(part.startswith((".", "__MACOSX")) and part != ".." for part in parts)
    return not hidden and not NOT_DATA.fullmatch(parts[-1])


def _check_unpacking(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(limits.UNPACK_ALLOWANCE, limits.UNPACK_RATIO * packed):
        raise InputError(
            f"{name}: this unpacks to over {limits.UNPACK_RATIO} times its size, which is the limit. "
            "If you trust it, unpack it first."
        )


def _too_large(name: str) -> InputError:
    return InputError(f"{name}: this is over the limit of {limits.WHOLE_FILE_BYTES >> 30} GiB. Unpack or split it.")


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (*BROKEN, UnicodeDecodeError, NotImplementedError) as error:
        cause = str(error).partition("\n")[0].rstrip(":")
        raise InputError(f"{name}: this cannot be read ({cause}). Check that the file is whole.") from error
