"""Killed runs, full disks, damaged caches and oversized input."""

import errno
import gzip
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import JAPANESE, read_rows, write

from senseweave import induce, load_result, run
from senseweave.base import limits
from senseweave.toolkit import InputError

PIPELINE = {"views": ["adjacent", "association"], "stop": {"use": "cluster-count", "clusters": 3}}
# Dies at the n-th time that anything is moved into place.
KILLED = """
import os, sys, senseweave
left = int(sys.argv[1])
def watch(event, _):
    global left
    left -= event == "os.rename" and "pyc" not in str(_[0])
    if not left:
        os._exit(9)
sys.addaudithook(watch)
senseweave.induce(sys.argv[2], sys.argv[3], preset=PIPELINE, overwrite=True)
""".replace("PIPELINE", repr(PIPELINE))


def files(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir() if file.is_file()}


def start(moves, out):
    return subprocess.Popen([sys.executable, "-c", KILLED, str(moves), JAPANESE, out])


@pytest.mark.parametrize("moves", [1, 2, 4, 6])
def test_a_killed_run_leaves_no_result_and_the_next_is_right(moves, tmp_path, monkeypatch):
    assert start(moves, "out").wait() == 9
    assert not Path("out").exists()
    induce(JAPANESE, "out", preset=PIPELINE)
    monkeypatch.setenv("SENSEWEAVE_CACHE", str(tmp_path / "clean"))
    induce(JAPANESE, "clean-out", preset=PIPELINE)
    assert files("out") == files("clean-out")


def test_two_runs_at_once_on_one_cache():
    assert [process.wait() for process in (start(-1, "one"), start(-1, "two"))] == [0, 0]
    assert files("one") == files("two")


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: data[:150] + bytes(40) + data[190:], lambda data: b""]
)
def test_a_damaged_cache_changes_nothing(damage, tmp_path):
    from senseweave.base.cache import _in_memory

    spec = {"data": JAPANESE, "pipeline": PIPELINE}
    expected = list(run(spec).assignments())
    for file in (tmp_path / "cache").rglob("*.npz"):
        file.write_bytes(damage(file.read_bytes()))
    _in_memory.clear()
    assert list(run(spec).assignments()) == expected


def test_a_full_disk_keeps_the_earlier_result(cli, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    induce(JAPANESE, "out", preset=PIPELINE)
    before = files("out")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in cli("induce", JAPANESE, "--preset", "classic", "--out", "out", "--overwrite", fails=True)
    assert files("out") == before and len(list(Path("out").iterdir())) == len(before)


def test_an_archive_that_unpacks_to_far_more():
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b"a" * (limits.UNPACK_ALLOWANCE + 1))
    with pytest.raises(InputError, match="unpacks to over"):
        induce("bomb.zip", words=["a"], preset="classic")


def test_an_endless_line():
    with pytest.raises(InputError, match="line 2: this line is over the limit"):
        induce(
            write("a.txt.gz", gzip.compress(b"one\n" + b"a " * limits.LINE_CHARACTERS, 1)),
            words=["a"],
            preset="classic",
        )


def test_formulas_stay_text():
    induce(
        write("usages.csv", "word,text,note\nbank,=bank(A1),@x\nbank,a bank,-3\n"),
        "out",
        preset=PIPELINE,
        language="en",
    )
    assert [(row["text"], row["note"]) for row in read_rows("out/assignments.tsv")] == [
        ("'=bank(A1)", "'@x"),
        ("a bank", "-3"),
    ]
    assert next(iter(load_result("out").assignments()))["text"] == "=bank(A1)"
