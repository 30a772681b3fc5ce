"""What a workbench keeps on disk: earlier formats, several writers, and kills."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from drafting import ONE_JOB, bench_of, clusters, corpus, exported, ids, read_rows, rerun, sizes
from helpers import ROOT, write

from senseweave import Workbench, export, induce, load_result
from senseweave.base import limits
from senseweave.base.errors import InputError, SenseweaveError


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_result_and_its_edits_are_imported_once(version):
    shutil.copytree(ROOT / f"tests/stored/version-{version}", "out")
    before = export("out")
    bench = Workbench("out", runtime=ONE_JOB)
    assert bench.export() == before and [step.action for step in Workbench("out").history()] == ["rename"]
    bench.new_sense("bank", ids(bench, "muddy")[:12])
    assert "muddy" in bench["bank"].senses[-1].collocates and bench["bank"].senses[-1].size == 12
    bench.undo(1)
    assert "riverside" not in export("out") + Workbench("out").export()


def edits(result, **changes):
    return json.dumps({"format": "senseweave-edits", "version": 1, "result": result, "words": {"bank": changes}})


def test_an_edits_file_outlives_overwriting_even_if_it_merges_into_an_emptied_sense():
    result = induce(corpus(), "out", words=["bank"], preset=clusters(3), runtime=ONE_JOB)
    write("out/edits.json", edits(result.saved.id, merges={3: 7}, names={7: "seven", 3: "hidden"}))
    corpus("corpus/b.jsonl", first=100, blood=3)
    assert [(sense.name, sense.size) for sense in rerun(3)["bank"].senses][2] == ("seven", 15)
    assert exported()[2]["name"] == "seven"


def test_edits_of_another_result_are_listed_but_not_guessed_at():
    bench = bench_of()
    (step,) = bench.import_edits(edits("another", names={1: "shore"}).encode())
    assert "shore" in step.summary and "another result" in step.problem and "shore" not in export("out")
    with pytest.raises(InputError, match="other senses"):
        export("out", edits=write("edits.json", edits("another", names={1: "shore"})))


def test_a_later_or_damaged_file_of_decisions_is_refused_and_kept():
    bench_of().rename("bank", 1, "riverside")
    database = sqlite3.connect("out/decisions.sqlite")
    database.execute("PRAGMA user_version = 2")
    database.close()
    with pytest.raises(InputError, match="format version 2"):
        export("out")
    write("out/decisions.sqlite", "no database " * 20)
    with pytest.raises(InputError, match="damaged"):
        rerun(2)
    assert read_rows("out/senses.csv")[0]["name"] == "riverside"


def test_a_folder_with_other_files_of_those_names_is_not_taken_over():
    write("out/report.html", "mine")
    with pytest.raises(SenseweaveError, match="already holds"):
        Workbench("out", corpus())


CLIENT = """
import os, signal, sys
from pathlib import Path
import senseweave
bench = senseweave.Workbench("out", runtime=senseweave.Runtime(jobs=1))
"""


def test_threads_and_processes_lose_nothing():
    bench = bench_of()
    program = CLIENT + "for line in sys.argv[1:]: bench.move('bank', line, 3)\nbench.add('money')"
    other = subprocess.Popen([sys.executable, "-c", program, *ids(bench, "money")[:10]])

    def work(line):
        bench.move("bank", line, 3)
        return sum(sizes(load_result("out")["bank"]))

    with ThreadPoolExecutor(4) as pool:
        added = pool.submit(bench.add, "river")
        while not bench.history() and other.poll() is None:
            assert sum(sizes(bench["bank"])) == 54
        assert set(pool.map(work, ids(bench, "river")[:12])) == {54} and added.result()
    assert other.wait() == 0 and bench.words() == ["bank", "money", "river"]
    assert [row["usages"] for row in read_rows("out/senses.csv")][:3] == ["12", "8", "34"]


def test_a_kill_while_files_are_swapped_loses_no_decision():
    bench_of()
    dying = """
replace, calls = Path.replace, []
def dying(self, target):
    calls.append(self)
    return os.kill(os.getpid(), signal.SIGKILL) if len(calls) == 4 else replace(self, target)
Path.replace = dying
bench.merge("bank", 3, 2)
"""
    assert subprocess.run([sys.executable, "-c", CLIENT + dying]).returncode == -signal.SIGKILL
    assert sizes(load_result("out")["bank"]) == [24, 30]
    Workbench("out")
    assert [row["usages"] for row in read_rows("out/senses.csv")] == ["24", "30"]


def test_a_program_that_never_closes_its_workbench_ends_at_once_with_its_files_written():
    bench_of()
    program = "import senseweave; senseweave.Workbench('out', save_after=600).merge('bank', 3, 2)"
    subprocess.run([sys.executable, "-c", program], check=True, timeout=300)
    assert len(read_rows("out/senses.csv")) == 2


def test_a_result_may_be_longer_than_any_line_of_input(monkeypatch):
    bench_of()
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 5000)
    assert sizes(load_result("out")["bank"]) == [24, 18, 12]


def test_files_wait_for_a_pause_and_are_written_on_closing():
    bench_of()
    with Workbench("out", save_after=600) as bench:
        revision = bench.revision
        bench.merge("bank", 3, 2)
        assert len(read_rows("out/senses.csv")) == 3 and len(exported()) == 2 and bench.revision != revision
    assert len(read_rows("out/senses.csv")) == 2
