import ast
import subprocess
import sys
import tomllib

from helpers import ROOT

import senseweave
import senseweave.toolkit


def imports(folder):
    for file in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name, "") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((file, node.module, alias.name) for alias in node.names)


def test_the_core_imports_no_plugin():
    assert [file for file, module, _ in imports("core") if module.startswith("senseweave_plugins")] == []


def test_plugins_import_only_public_names():
    used = {(module, name) for _, module, name in imports("plugins") if module.partition(".")[0] == "senseweave"}
    public = {("senseweave", name) for name in senseweave.__all__}
    public |= {("senseweave.toolkit", name) for name in vars(senseweave.toolkit)}
    assert used and used <= public


def test_every_plugin_file_has_an_entry_point_and_every_package_is_shipped():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    files = [file for file in (ROOT / "plugins").glob("*/*.py") if "def register_components" in file.read_text("utf-8")]
    assert set(project["project"]["entry-points"]["senseweave"].values()) == {
        f"senseweave_plugins.{file.parent.name}.{file.stem}" for file in files
    }
    setuptools = project["tool"]["setuptools"]
    assert set(setuptools["packages"]) == {
        ".".join([package, *file.parent.relative_to(ROOT / folder).parts])
        for package, folder in setuptools["package-dir"].items()
        for file in (ROOT / folder).rglob("__init__.py")
    }


def loaded_by(code):
    program = f"import sys\n{code}\nprint(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    )


def test_help_and_plugin_discovery_load_nothing_heavy():
    assert not {"numpy", "pydantic"} & loaded_by("from senseweave.cli.main import build_parser; build_parser()")
    assert not {"scipy", "sklearn", "gensim", "numba", "torch"} & loaded_by(
        "import senseweave; senseweave.list_plugins()"
    )
