"""Downloading a benchmark, checking it, and putting it in the data folder."""

import gzip
import hashlib
import logging
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from senseweave.base.errors import InputError
from senseweave.base.feedback import log
from senseweave.base.files.sources import sources
from senseweave.data.benchmark import Benchmark, Download
from senseweave.data.downloaded import record_download

PATIENCE_SECONDS = 30


def fetch(benchmark: Benchmark, folder: Path, verify: bool = True) -> None:
    """Does nothing if the data set is there. Files are checked aside, so that a failed download leaves none."""
    if benchmark.is_in(folder):
        return
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"), TemporaryDirectory(prefix=".download-", dir=folder) as scratch:
        if benchmark.is_in(folder):  # another process was quicker
            return
        log.warning("Fetching %s. Licence: %s. Cite: %s", benchmark.name, benchmark.licence, benchmark.citation)
        files = [
            _download(benchmark, download, Path(scratch, str(number)), folder, verify)
            for number, download in enumerate(benchmark.downloads)
        ]
        built = Path(scratch, "built")
        with benchmark.blamed():
            benchmark.build(files, built)
        _check(benchmark, built, verify)
        # The usages come last, since they are what marks the data set as present.
        placed = []
        for path in reversed(benchmark.paths()):
            if not (folder / path).exists():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (built / path).replace(folder / path)
                placed.append(path)
        record_download(folder, benchmark.name, placed)


def checksum(benchmark: Benchmark, folder: Path) -> str:
    """A SHA-256 of the data files' contents, whatever their names, packing and line endings."""
    digests = []
    for path in benchmark.paths():
        for source in sources(folder / path) if (folder / path).exists() else ():
            with source.opener() as stream:
                content = stream.read()
            if source.name.endswith(".gz"):
                content = gzip.decompress(content)
            digests.append(hashlib.sha256(content.replace(b"\r\n", b"\n")).digest())
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def _check(benchmark: Benchmark, built: Path, verify: bool) -> None:
    for path in benchmark.paths():
        if not (built / path).exists():
            raise benchmark.fault(f"did not write {path}.")
    try:
        found = checksum(benchmark, built)
    except (gzip.BadGzipFile, EOFError) as error:
        raise InputError(f"{benchmark.name}: the download is damaged ({error}). Try again.") from None
    if found == benchmark.checksum:
        return
    problem = f"{benchmark.name}: the files' checksum is {found}, not {benchmark.checksum}"
    if verify and not benchmark.may_differ:
        raise InputError(
            f"{problem}, so nothing was kept. Try again, or accept them with "
            f"`senseweave data get {benchmark.name} --no-verify`."
        )
    log.warning("%s, so scores may differ from the manual's. %s", problem, benchmark.may_differ)


def _download(benchmark: Benchmark, download: Download, scratch: Path, folder: Path, verify: bool) -> Path:
    import pooch

    url = download.url
    if mirror := os.environ.get("SENSEWEAVE_MIRROR"):
        url = f"{mirror.rstrip('/')}/{benchmark.name}/{download.file_name}"
    log.info("Downloading %s", url)
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=PATIENCE_SECONDS)
    try:
        file = Path(pooch.retrieve(url, None, download.file_name, scratch, downloader=downloader))
    except OSError as error:  # which the errors of requests are
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"status {status}" if status else error.strerror or type(error).__name__
        raise InputError(
            f"{url}: the download failed ({cause}). Try again, or put a copy of {benchmark.name} at "
            f"{folder / benchmark.path}."
        ) from error
    if verify and download.sha256 and pooch.file_hash(str(file)) != download.sha256:
        raise InputError(f"{url}: this file's checksum is not {download.sha256}, so nothing was kept. Try again.")
    return file
