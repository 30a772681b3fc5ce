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
from senseweave.base.files.encodings import detected_encoding, readable_name
from senseweave.base.files.folders import PassOver, folder_files, reason_to_pass_over

DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
TAR = re.compile(r"\.(tar(\.(gz|bz2|xz))?|tgz|tbz2|txz)$", re.IGNORECASE)
BROKEN = (EOFError, OSError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
SAMPLE_BYTES = 4 << 20
HEAD_CHARACTERS = 1 << 16
ZIP_NAME_IS_UTF8 = 1 << 11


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
    """The encoding that the user named, or that was detected earlier."""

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
        # Plain ASCII fits most encodings, so the first block that holds anything else decides.
        with self.open() as stream:
            for number, block in enumerate(iter(partial(stream.read, SAMPLE_BYTES), b"")):
                check_unpacking(self.name, number * SAMPLE_BYTES, self.packed_size)
                block += stream.readline(SAMPLE_BYTES)  # so as not to end inside a character
                has_control_codes = b"\0" in block or b"\x1b" in block
                if not block.isascii() or (number == 0 and has_control_codes):
                    return detected_encoding(block)
        return "utf-8"

    @cached_property
    def head(self) -> str:
        """The beginning of the text, for recognizing the format."""
        if self.encoding is None:
            return ""
        with self.open() as stream, io.TextIOWrapper(stream, self.encoding, errors="replace") as text:
            return text.read(HEAD_CHARACTERS).removeprefix("\ufeff")

    def at(self, line: int | None) -> str:
        return f"{self.name}, line {line}" if line else self.name

    def error(self, line: int | None, message: str) -> InputError:
        return InputError(f"{self.at(line)}: {message}")

    def lines(self, keep_ends: bool = False) -> Iterator[str]:
        """The lines, each ending in a newline except perhaps the last. `keep_ends` leaves CR and CRLF as they are."""
        if self.encoding is None:
            raise self.error(None, "this is not a text file. Save it as text, such as CSV in UTF-8.")
        newline = "" if keep_ends else None
        with self.open() as stream, io.TextIOWrapper(stream, self.encoding, "surrogateescape", newline) as text:
            size = 0
            for number, line in enumerate(iter(partial(text.readline, limits.LINE_CHARACTERS + 1), ""), 1):
                if len(line) > limits.LINE_CHARACTERS:
                    limit = f"{limits.LINE_CHARACTERS:,}"
                    raise self.error(number, f"this line is over the limit of {limit} characters. Split it.")
                if not is_encodable(line):
                    raise self.error(
                        number,
                        f"the file is read as {self.encoding}, but this line is not in that encoding. "
                        "Mend the line, save the file as UTF-8, or name an input's encoding with --encoding.",
                    )
                size += len(line)
                if size > limits.UNPACK_ALLOWANCE:
                    check_unpacking(self.name, size, self.packed_size)
                yield line.removeprefix("\ufeff") if number == 1 else line

    def text(self) -> str:
        parts, size = [], 0
        for line in self.lines():
            parts.append(line)
            size += len(line)
            if size > limits.WHOLE_FILE_BYTES:
                raise _too_large(self.name)
        return "".join(parts)

    def zipped(self) -> IO[bytes]:
        """The bytes of a format that is a zip file inside, such as .docx, once its unpacked size is within limits."""
        most = min(limits.WHOLE_FILE_BYTES, max(limits.UNPACK_ALLOWANCE, limits.UNPACK_RATIO * self.packed_size))
        with self.open() as stream:
            content = io.BytesIO(stream.read(most))
            with zipfile.ZipFile(content) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
        check_unpacking(self.name, unpacked, self.packed_size)
        if unpacked > limits.WHOLE_FILE_BYTES:
            raise _too_large(self.name)
        return content

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, less any compression."""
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


def sources(path: Path, pass_over: PassOver | None = None) -> Iterator[Source]:
    """The files at a path. `pass_over` is told of those in folders and archives that are not data, such as licences."""
    tell = pass_over or (lambda name, reason: None)
    check_readable(path)
    if path.is_dir():
        top = readable_name(path.resolve().name)
        for inside, file in folder_files(path, lambda name, reason: tell(f"{top}/{name}", reason)):
            yield from _unpack(file, f"{top}/{inside}", tell, alone=False)
    else:
        yield from _unpack(path, readable_name(path.name), tell, alone=True)


def single_source(path: Path) -> Source:
    check_readable(path)
    if path.is_dir():
        raise InputError(f"{path}: this is a folder, but a file is needed.")
    return Source(readable_name(str(path)), path, lambda: path.open("rb"), path.stat().st_size, alone=True)


def check_readable(path: Path) -> None:
    if path.is_file() or path.is_dir():
        return
    if path.exists() or path.name == "-":
        raise InputError(f"{path}: piped input cannot be used, since input is read more than once. Save it to a file.")
    raise InputError(f"{path}: there is no such file or folder.")


def _unpack(file: Path, name: str, pass_over: PassOver, alone: bool) -> Iterator[Source]:
    """Archive members are read into memory, never extracted, so their names cannot reach the disk."""
    packed = file.stat().st_size
    if not (TAR.search(name) or name.lower().endswith(".zip")):
        yield Source(name, file, lambda: file.open("rb"), packed, alone)
        return
    unpacked = 0
    with _reading(name):
        for member, size, opener in _tar_members(file) if TAR.search(name) else _zip_members(file):
            unpacked += size
            check_unpacking(name, unpacked, packed)
            if size > limits.WHOLE_FILE_BYTES:
                raise _too_large(f"{name}/{member}")
            if reason := reason_to_pass_over(member):
                pass_over(f"{name}/{member}", reason)
            elif opener is None:
                pass_over(f"{name}/{member}", "they are links or devices in an archive")
            else:
                with opener() as stream:
                    content = stream.read()
                yield Source(f"{name}/{member}", file, partial(io.BytesIO, content), min(size, packed))


def _tar_members(file: Path) -> Iterator[tuple[str, int, Callable[[], Any] | None]]:
    with tarfile.open(file) as archive:
        for member in archive:
            if not member.isdir():
                opener = partial(archive.extractfile, member) if member.isfile() else None
                yield readable_name(member.name.removeprefix("./")), member.size, opener


def _zip_members(file: Path) -> Iterator[tuple[str, int, Callable[[], Any] | None]]:
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise InputError(f"{file}: this archive has a password. Unpack it first.")
            name = member.filename
            if not member.flag_bits & ZIP_NAME_IS_UTF8:
                name = readable_name(member.orig_filename.encode("cp437"))  # as which zipfile has read its bytes
            if not member.is_dir():
                yield name, member.file_size, partial(archive.open, member)


def check_unpacking(name: str, unpacked: int, packed: int) -> None:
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
    except UnicodeError as error:
        raise InputError(f"{name}: this cannot be decoded ({error}). Name its encoding with --encoding.") from error
    except (*BROKEN, NotImplementedError) as error:
        cause = str(error).partition("\n")[0].rstrip(":")
        raise InputError(f"{name}: this cannot be read ({cause}). Check that the file is whole.") from error
