"""Finding components by kind and name, among entry points, plugin files and notebook classes."""

import inspect
import re
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import TypeVar, cast

import pluggy

from senseweave.base.errors import PluginError, SpecError, unknown
from senseweave.base.runtime import StrPath
from senseweave.components import hooks
from senseweave.components.component import Component

C = TypeVar("C", bound=Component)


class Registry:
    """Faults are recorded when a plugin loads, and only raised when something needs that plugin."""

    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("senseweave")
        self._manager.add_hookspecs(hooks)
        self._claims: dict[tuple[str, str], list[type[Component]]] = defaultdict(list)
        self.failures: list[str] = []

    def load_entry_points(self) -> None:
        # pluggy's own loader stops at the first failing import, and skips repeated names silently.
        labels: dict[object, str] = {}
        for entry in sorted(entry_points(group="senseweave"), key=lambda e: (e.value, e.name)):
            if entry.dist and entry.dist not in labels:
                metadata = entry.dist.metadata
                labels[entry.dist] = f"{metadata['Name']} {metadata['Version']}"
            try:
                self._load(entry.load, entry.name, labels.get(entry.dist, entry.value))
            except PluginError as error:
                self.failures.append(str(error))

    def load_file(self, path: StrPath) -> list[type[Component]]:
        file = Path(path).absolute()
        if not file.is_file():
            raise PluginError(f"{path}: there is no such plugin file.")
        return self._load(lambda: _run_file(file), file.stem, str(file))

    def add(self, cls: type[Component], origin: str) -> None:
        if not (inspect.isclass(cls) and issubclass(cls, Component) and hasattr(cls, "kind")):
            raise PluginError(f"{cls!r} (from {origin}) is not a subclass of View, Normalizer or another kind.")
        if inspect.isabstract(cls):
            missing = ", ".join(sorted(cls.__abstractmethods__))
            raise PluginError(f"{cls.kind} '{cls.name}' (from {origin}) must define the method {missing}.")
        if "__provider__" not in vars(cls):
            cls.__provider__ = origin  # type: ignore[attr-defined]
        claims = self._claims[cls.kind, cls.name]
        # Running a notebook cell or loading a file again redefines its own class, and nobody else's.
        claims[:] = [claim for claim in claims if _identity(claim) != _identity(cls)] + [cls]

    def get(self, kind: type[C], name: str) -> type[C]:
        claims = self._claims.get((kind.kind, name), [])
        if not claims:
            broken = "".join(f"\nIt may be in a plugin that did not load: {f}" for f in self.failures)
            raise SpecError(unknown(kind.kind, name, self.names(kind)) + broken)
        if len(claims) > 1:
            raise PluginError(_conflict(claims))
        return cast(type[C], claims[0])

    def names(self, kind: type[Component]) -> list[str]:
        return sorted(name for claimed_kind, name in self._claims if claimed_kind == kind.kind)

    def classes(self, kind: type[C]) -> list[type[C]]:
        """Every registered class of a kind, or of all kinds for `Component`."""
        claimed = (cls for slot in sorted(self._claims) for cls in self._claims[slot])
        return [cls for cls in claimed if issubclass(cls, kind)]

    def problems(self) -> list[str]:
        return self.failures + [_conflict(claims) for claims in self._claims.values() if len(claims) > 1]

    def _load(self, importer: Callable[[], object], name: str, origin: str) -> list[type[Component]]:
        try:
            classes = self._call_hook(importer())
        except (Exception, SystemExit) as error:
            raise PluginError(f"plugin '{name}' (from {origin}) failed to load: {_explain(error)}") from error
        for cls in classes:
            self.add(cls, origin)
        return classes

    def _call_hook(self, plugin: object) -> list[type[Component]]:
        for attribute in dir(plugin):
            if attribute != "register_components" and self._manager.parse_hookimpl_opts(plugin, attribute):
                raise PluginError(unknown("hook", attribute, ["register_components"]))
        self._manager.register(plugin)
        try:
            results = self._manager.hook.register_components()
        finally:
            # One plugin at a time, so that each class is traced to its distribution.
            self._manager.unregister(plugin)
        if len(results) != 1 or not isinstance(results[0], list | tuple):
            raise PluginError("it needs a function register_components(), marked @hookimpl, that returns a list.")
        return list(results[0])


def _identity(cls: type) -> tuple[str, ...]:
    return vars(cls)["__provider__"], cls.__module__, cls.__qualname__


def _conflict(claims: list[type[Component]]) -> str:
    rivals = " and by ".join(f"{cls.__name__} (from {cls.origin()})" for cls in claims)
    return f"the {claims[0].kind} name '{claims[0].name}' is claimed by {rivals}. Rename or uninstall one."


def _explain(error: BaseException) -> str:
    if isinstance(error, PluginError):
        return str(error)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.name in ("<module>", "register_components")]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def _run_file(file: Path) -> ModuleType:
    """Compile from source, since bytecode caches miss an edit made within the same second."""
    import cloudpickle

    module = ModuleType("senseweave_file_" + re.sub(r"\W", "_", str(file)))
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # for helper modules beside the file
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    cloudpickle.register_pickle_by_value(module)  # workers cannot import it by name
    return module


@cache
def registry() -> Registry:
    """This process's registry, filled from entry points on first use."""
    found = Registry()
    found.load_entry_points()
    return found


def load_plugin(path: StrPath) -> list[type[Component]]:
    """Run a plugin file and register its components, as `--plugin` does."""
    return registry().load_file(path)


def register(cls: type[C]) -> type[C]:
    """Make a class defined on the spot available by name. Works as a decorator."""
    registry().add(cls, getattr(cls, "__module__", "this program"))
    return cls
