"""Digests of values, files and code, from which cache keys are made."""

import ast
import hashlib
import importlib.util
import json
import sys
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

import senseweave

CORE = Path(__file__).parents[1]
# These parts only use what is cached, so editing them leaves the cache valid.
DOWNSTREAM = {"authoring", "cli", "report", "scoring", "spec", "studies", "tasks"}
CORE_LIBRARIES = ("numpy", "scipy", "gensim", "numba", "chardet", "regex", "py3langid", "openpyxl", "duckdb")
_call = uuid.uuid4().hex


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()[:32]


def path_digest(path: Path) -> str:
    """The digest of a file's bytes, or of the names and bytes of a folder's files."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        return digest([(file.relative_to(path).as_posix(), path_digest(file)) for file in files])
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@cache
def core_digest() -> str:
    files = (f for f in CORE.rglob("*.py") if f.relative_to(CORE).parts[0] not in DOWNSTREAM)
    return digest(sorted(map(path_digest, files)), library_stamps(CORE_LIBRARIES))


def begin_call(token: str | None = None) -> None:
    """Disown all results of code that no file vouches for. A worker passes the token of the call that it serves."""
    global _call
    _call = token or uuid.uuid4().hex


def current_call() -> str:
    return _call


def code_digest(cls: type) -> str:
    """A digest that changes whenever the code behind a class may have changed.

    Where files cannot vouch for the running code (a notebook, a script, a file edited since start-up), it lasts
    for one call: the globals and fitted models that such a class reads may change at any time.
    """
    return _source_digest(cls) or digest(_class_token(cls), _call)


@cache
def _class_token(cls: type) -> str:
    return uuid.uuid4().hex


@cache
def _source_digest(cls: type) -> str | None:
    """Covers the modules of the class and its bases, the author's modules that those import, and their libraries."""
    modules = {base.__module__ for base in cls.__mro__[:-1]}
    own = {name for name in modules if name.partition(".")[0] not in ("senseweave", "pydantic", "abc")}
    files: dict[str, Path] = {}
    libraries: set[str] = set()
    for name in own:
        _follow_imports(name, name.partition(".")[0], files, libraries)
    edited = any(file.stat().st_mtime > senseweave._IMPORTED_AT for file in files.values())
    if edited or "__main__" in own or not _is_importable(cls) or not own <= files.keys():
        return None
    sources = sorted(map(path_digest, files.values()))
    return digest(cls.__qualname__, sources, library_stamps(tuple(sorted(libraries))), core_digest())


def _is_importable(cls: type) -> bool:
    """A class that a function made is not, although a worker's copy of it no longer says so in its name."""
    found: object = sys.modules.get(cls.__module__)
    for name in cls.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is cls


def library_stamps(names: tuple[str, ...]) -> list[object]:
    """Installing another version rewrites a library's files, and this is quicker than metadata."""
    files = filter(None, map(_source_file, names))
    return [(file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def _follow_imports(name: str, package: str, files: dict[str, Path], libraries: set[str]) -> None:
    top = name.partition(".")[0]
    if name in files or top == "senseweave" or top in sys.stdlib_module_names:
        return
    root = _source_file(top)
    if top != package and root and {"site-packages", "dist-packages"} & set(root.parts):
        libraries.add(top)
    elif file := _source_file(name):
        files[name] = file
        for imported in _imports(name, file) if file.suffix == ".py" else ():
            _follow_imports(imported, package, files, libraries)


def _imports(name: str, file: Path) -> Iterator[str]:
    parent = name if file.name == "__init__.py" else name.rpartition(".")[0]
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), parent)
                yield base
                yield from (f"{base}.{alias.name}" for alias in node.names)


def _source_file(name: str) -> Path | None:
    """Where a module's code is, found without importing it."""
    origin = getattr(sys.modules.get(name), "__file__", None)
    if origin is None and name not in sys.modules:
        parent = name.rpartition(".")[0]
        if not parent:
            spec = importlib.util.find_spec(name)
        else:
            home = _source_file(parent)
            is_package = home is not None and home.name == "__init__.py"
            folders = [str(home.parent)] if home and is_package else []
            spec = PathFinder.find_spec(name, getattr(sys.modules.get(parent), "__path__", folders))
        origin = spec.origin if spec else None
    return Path(origin) if origin and Path(origin).is_file() else None
