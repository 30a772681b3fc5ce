import os
import subprocess
import sys

import pytest
from helpers import ENGLISH, read_rows, write

import senseweave
from senseweave import Runtime, View, load_plugin, register, run
from senseweave.toolkit import PluginError, SpecError

pytestmark = pytest.mark.usefixtures("fresh_registry")

PLUGIN = """
from senseweave import View, hookimpl

class Mine(View):
    def vectors(self, usages, background):
        return BODY

@hookimpl
def register_components():
    return [Mine]
"""
WORKING = PLUGIN.replace("BODY", "[usage.bag(3) for usage in usages]")


def spec(view):
    return {"data": ENGLISH, "pipeline": {"views": [view], "stop": {"use": "cluster-count", "clusters": 3}}}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay out a distribution as pip would. Each uses the same entry-point name."""

    def lay_out(name, source):
        write(f"site/{name}.py", source)
        write(f"site/{name}-1.0.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        write(f"site/{name}-1.0.dist-info/entry_points.txt", f"[senseweave]\nmine = {name}\n")
        monkeypatch.syspath_prepend(tmp_path / "site")
        sys.modules.pop(name, None)

    return lay_out


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_library", "ModuleNotFoundError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def broken(:", "SyntaxError"),
        (WORKING.replace("register_components", "register_component"), "Did you mean 'register_components'"),
        (WORKING.replace("@hookimpl", ""), "marked @hookimpl"),
        (WORKING.replace("register_components()", "register_components(what)"), "what"),
        (WORKING.replace("def vectors", "def vector"), "must define the method vectors"),
        (WORKING.replace("[Mine]", "[Mine()]"), "is not a subclass"),
    ],
)
def test_a_plugin_that_does_not_load_is_named_and_harms_no_other(install, source, cause):
    install("acme", source)
    assert "pipeline" in run(spec("adjacent")).scores
    with pytest.raises(SpecError, match=f"(?s)from acme 1.0.*{cause}"):
        run(spec("mine"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", r"raised ZeroDivisionError at .*acme.py, line 6"),
        ("[[1.0]]", "returned 1 rows for the 18 usages"),
        ("[1.0] * len(usages)", r"shape \(18,\)"),
        ("[{'x': float('nan')} for _ in usages]", "NaN"),
        ("None", "NoneType"),
    ],
)
def test_a_fault_at_run_time_names_the_plugin_and_its_distribution(install, body, cause):
    install("acme", PLUGIN.replace("BODY", body))
    with pytest.raises(PluginError, match=rf"view 'mine' \(from acme 1.0\) .*{cause}"):
        run(spec("mine"), runtime=Runtime(jobs=1))


def test_a_name_claimed_twice_is_an_error_only_where_it_is_used(install):
    install("acme", WORKING)
    install("zenith", WORKING)
    assert "pipeline" in run(spec("adjacent")).scores
    with pytest.raises(PluginError, match=r"claimed by Mine \(from acme 1.0\) and by Mine \(from zenith 1.0\)"):
        run(spec("mine"))


def test_a_built_in_cannot_be_replaced():
    load_plugin(write("mine.py", WORKING.replace("Mine", "Adjacent")))
    with pytest.raises(PluginError, match="claimed by Adjacent .from senseweave .* and by Adjacent .from .*mine.py"):
        run(spec("adjacent"))


def test_a_plugin_file_works_in_worker_processes():
    load_plugin(write("mine.py", WORKING))
    assert (
        run(spec("mine"), runtime=Runtime("two", jobs=2)).table() == run(spec("mine"), runtime=Runtime(jobs=1)).table()
    )


def test_a_class_defined_on_the_spot_can_be_redefined():
    def purity_with(window):
        @register
        class Spot(View):
            def vectors(self, usages, background):
                return [usage.bag(window) for usage in usages]

        return run(spec("spot")).scores["pipeline"]["purity"]

    assert purity_with(1) != purity_with(9)
    assert "spot" in [plugin.name for plugin in senseweave.list_plugins("views")]


def test_editing_a_view_or_its_helper_never_serves_stale_vectors():
    def calls_and_clusters(number):
        command = [
            sys.executable,
            "-m",
            "senseweave",
            "run",
            "spec.yaml",
            "--plugin",
            "mine.py",
            "--out",
            f"out{number}",
        ]
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        printed = subprocess.run(
            [*command, "--jobs", "1"], capture_output=True, text=True, check=True, env=environment
        ).stdout
        return printed.count("computed"), [row["cluster"] for row in read_rows(f"out{number}/assignments.tsv")]

    write("spec.yaml", f"data: {ENGLISH}\npipeline: {{views: [mine]}}")
    write("reach.py", "WINDOW = 1")
    source = "import reach" + PLUGIN.replace("BODY", "print('computed') or [u.bag(reach.WINDOW * 1) for u in usages]")
    write("mine.py", source)
    first, again = calls_and_clusters(1), calls_and_clusters(2)
    write("reach.py", "WINDOW = 9")
    helper_edited = calls_and_clusters(3)
    write("mine.py", source.replace("* 1", "- 8"))
    view_edited = calls_and_clusters(4)
    assert [calls for calls, _ in (first, again, helper_edited, view_edited)] == [4, 0, 4, 4]
    assert first[1] == again[1] == view_edited[1] != helper_edited[1]
