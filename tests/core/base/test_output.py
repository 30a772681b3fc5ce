import csv
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ENGLISH, write

from senseweave import induce, tag
from senseweave.base.errors import SenseweaveError
from senseweave.base.files.output import check_free, table_text, write_folder
from senseweave.base.files.results import MANIFEST

OLD = {"assignments.tsv": "old", "figures/1.svg": "old", "changes.csv": "old", "result.json.gz": "old"}
NEW = {"assignments.tsv": "new", "plots/2.svg": "new", "result.json.gz": "new"}
MOVES = len(OLD) + len(NEW) + 2  # with the manifests


def contents(folder="out"):
    found = {path.relative_to(folder).as_posix(): path for path in Path(folder).rglob("*")}
    return {name: path.is_file() and path.read_bytes() for name, path in found.items()}


@pytest.fixture
def states():
    """The folder before and after a replacement, with a user's own file in it."""
    for folder, files in (("out", OLD), ("fresh", NEW)):
        write_folder(Path(folder), files)
        write(f"{folder}/notes.txt", "mine")
    return contents(), contents("fresh")


def before_move(monkeypatch, number, action):
    moves, replace = iter(range(1, 100)), Path.replace

    def watched(self, target):
        if next(moves) == number:
            action()
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", watched)


def test_no_old_file_is_left_and_the_users_stay(states):
    write_folder(Path("out"), NEW, overwrite=True)
    assert contents() == states[1]


@pytest.mark.parametrize("move", range(1, MOVES + 1))
def test_a_failure_at_any_step_keeps_the_old_result(states, move, monkeypatch):
    def fail():
        raise KeyboardInterrupt

    before_move(monkeypatch, move, fail)
    with pytest.raises(KeyboardInterrupt):
        write_folder(Path("out"), NEW, overwrite=True)
    assert contents() == states[0]


@pytest.fixture
def interruptible():
    """A shell starts background jobs with Ctrl-C ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def test_ctrl_c_waits_for_the_swap(states, monkeypatch, interruptible):
    before_move(monkeypatch, 3, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        write_folder(Path("out"), NEW, overwrite=True)
    assert contents() == states[1]


@pytest.mark.parametrize("move", [2, 6, MOVES])
def test_a_killed_swap_is_no_result_and_is_undone_by_the_next_run(states, move):
    program = f"""
import os, pathlib, sys
from senseweave.base.files.output import write_folder
moves = iter(range(1, 100))
sys.addaudithook(lambda event, _: event == "os.rename" and next(moves) == {move} and os._exit(9))
write_folder(pathlib.Path("out"), {NEW!r}, True)
"""
    assert subprocess.run([sys.executable, "-B", "-c", program]).returncode == 9
    assert not Path("out/result.json.gz").exists()
    check_free(Path("out"), NEW, overwrite=True)
    assert contents() == states[0]


def test_a_lone_file_replaces_no_result(states):
    write_folder(Path("out"), {"export.xml": "x"}, overwrite=True)
    assert contents() == states[0] | {"export.xml": b"x"}


def test_a_manifest_cannot_reach_out_of_its_folder():
    outside = write("precious.txt", "mine").absolute()
    write(f"out/{MANIFEST}", f'{{"files": ["../precious.txt", "{outside}", "link/precious.txt"]}}')
    os.symlink(outside.parent, "out/link")
    write_folder(Path("out"), NEW, overwrite=True)
    assert outside.read_text() == "mine"


def test_an_unwritable_folder_is_noticed_before_the_input(cli, monkeypatch):
    def denied(**_):
        raise PermissionError(13, "Permission denied")

    input_file = write("file", "")
    assert "this is a file" in cli("induce", input_file, "--out", "file/deep/out", fails=True)
    monkeypatch.setattr("tempfile.TemporaryFile", denied)
    assert "nothing can be written here" in cli("induce", input_file, "--out", "out", fails=True)


def test_tags_never_replace_their_source():
    induce(ENGLISH, "out", preset={"views": ["adjacent"]}, words=["bank"])
    before = contents()
    os.symlink("out", "alias")
    with pytest.raises(SenseweaveError, match="would replace the result"):
        tag("out", ENGLISH, "alias", overwrite=True)
    table = write("tags/assignments.tsv", ENGLISH.read_bytes())
    with pytest.raises(SenseweaveError, match="would replace this input"):
        tag("out", table, "tags", overwrite=True)
    assert contents() == before


def test_line_ends_in_a_cell_are_kept():
    cells = ["a\r\nb", "c\rd"]
    text = table_text({"text": cell} for cell in cells)
    assert [row["text"] for row in csv.DictReader(io.StringIO(text, newline=""))] == cells
