import argparse
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from helpers import JAPANESE, write

from senseweave.base.cache import Cache
from senseweave.base.errors import SpecError
from senseweave.base.fingerprint import digest
from senseweave.cli.cache import add_commands
from senseweave.data.downloaded import record_download
from senseweave.tasks.cache import cache_info, clear_cache

HOLDER = """
import sys, senseweave
corpus = senseweave.OpenCorpus(sys.argv[1], preset="classic")
print(len(corpus.usages("積む")), flush=True)
input()
print(len(corpus.senses("積む")["積む"].senses) > 0, flush=True)
input()
"""


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.setenv("SENSEWEAVE_DATA", str(tmp_path / "data"))
    return Cache.default()


def put(cache, name, hours_ago=0):
    cache.fetch("views", digest(name), lambda: {"values": np.zeros(100_000, np.uint8)})
    os.utime(cache.path("views", digest(name)), (time.time() - 3600 * hours_ago,) * 2)


def kept(cache, names):
    return "".join(name for name in names if cache.path("views", digest(name)).exists())


def test_what_was_used_longest_ago_goes_first(cache, monkeypatch):
    monkeypatch.setenv("SENSEWEAVE_CACHE_LIMIT", "350 kB")
    for age, name in enumerate("cba", 1):
        put(cache, name, age)
    assert cache.load("views", digest("a"))
    put(cache, "d")
    assert kept(cache, "abcd") == "acd"
    assert clear_cache(keep="0.25MB") > 100_000 and kept(cache, "abcd") == "ad"
    assert cache_info().sections.keys() == {"views"} and 200_000 < cache_info().size < 202_000


def test_nothing_goes_that_is_not_the_caches_own(cache, tmp_path):
    put(cache, "a")
    name = digest("mine")
    theirs = [write(cache.folder / each, "mine") for each in ("notes.txt", "views/a.npz", f"views/{name}.lock")]
    np.savez(cache.folder / "views" / f"{name}.npz", values=[1])
    with closing(sqlite3.connect(cache.folder / "views" / f"{name}.sqlite")) as connection:
        connection.execute("CREATE TABLE rows (mine)")
    put(other := Cache(tmp_path / "other"), "b")
    (cache.folder / "linked").symlink_to(other.folder / "views")
    theirs += [cache.folder / "views" / f"{name}.{suffix}" for suffix in ("npz", "sqlite")]
    clear_cache()
    assert kept(cache, "a") == "" and kept(other, "b") == "b" and all(file.exists() for file in theirs)


def test_what_a_running_process_needs_stays_until_it_dies(cache):
    corpus = write("corpus.txt", JAPANESE.read_text("utf-8").partition("\n")[2].replace("\t", " "))
    arguments = [sys.executable, "-X", "utf8", "-c", HOLDER, corpus]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert int(process.stdout.readline()) > 0
        corpus.unlink()
        assert clear_cache() > 0 and "corpora" in cache_info().sections
        print(file=process.stdin, flush=True)
        assert process.stdout.readline() == "True\n"
        process.kill()
    assert clear_cache() > 0 and cache_info().size == 0


def test_rows_count_and_a_half_written_file_goes_after_a_day(cache):
    cache.rows("model", ["a"], lambda batch: np.ones((1, 4)), "")
    old, new = (write(cache.folder / "rows" / f".{digest(n)}.npz.{digest(n)}.partial", "") for n in (1, 2))
    os.utime(old, (0, 0))
    clear_cache()
    assert cache_info().sections.keys() == {"rows"} and new.exists() and not old.exists()


def test_data_sets_go_only_when_asked_and_only_as_they_were_downloaded(cache):
    folder = Path("data").absolute()
    files = {name: write(folder / "en" / name / "a.txt", "text") for name in ("fetched", "edited", "own")}
    for name in ("fetched", "edited"):
        record_download(folder, name, [f"en/{name}"])
    files["edited"].write_text("my text")
    assert clear_cache() == 0 and cache_info().data_size == 4
    assert clear_cache(data=True) == 4
    assert sorted(path.name for path in (folder / "en").iterdir()) == ["edited", "own"]


@pytest.mark.parametrize("size", ["-1GB", "lots", "1e9", "nan"])
def test_a_limit_that_is_no_size_is_refused(cache, monkeypatch, size):
    monkeypatch.setenv("SENSEWEAVE_CACHE_LIMIT", size)
    with pytest.raises(SpecError, match="SENSEWEAVE_CACHE_LIMIT .* such as 500MB"):
        put(cache, "a")


def test_an_absent_folder_is_empty_and_is_not_made():
    assert cache_info("absent").size == clear_cache("absent") == 0 and not Path("absent").exists()


def test_the_command_shows_and_clears(cache, capsys):
    parser = argparse.ArgumentParser()
    add_commands(parser.add_subparsers())

    def printed(*words):
        arguments = parser.parse_args(["cache", *words])
        arguments.command(arguments)
        return capsys.readouterr().out

    put(cache, "a")
    assert re.search(r"100\.\d kB, of at most 10.0 GB\n +views +100", printed())
    with pytest.raises(SpecError, match="senseweave cache clear"):
        printed("--data")
    assert printed("clear").startswith("Freed 100.") and kept(cache, "a") == ""
