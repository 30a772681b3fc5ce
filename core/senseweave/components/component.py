"""What all plugin components share: a name, declared parameters and a cache key."""

import copy
import errno
import re
import traceback
from abc import ABC
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field

from senseweave.base.errors import PluginError, SenseweaveError
from senseweave.base.fingerprint import begin_call, code_digest, current_call, digest, path_digest

# A plugin that meets a full disk is not at fault.
DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


def param(default: Any, help: str, **bounds: Any) -> Any:
    """Declare a parameter. Bounds are pydantic's (`ge`, `gt`, `le`, `lt`).

    A default of `...` makes it required; `examples=[value]` then gives `plugins check` a value to try.
    """
    return Field(default, description=help, **bounds)


class Component(BaseModel, ABC):
    """A method and its parameters. Instances are immutable, so they can be shared and shipped."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    kind: ClassVar[str]
    name: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", cls.__name__).lower()

    @classmethod
    def origin(cls) -> str:
        """The distribution or file that the class came from."""
        if "__provider__" in vars(cls):
            return str(vars(cls)["__provider__"])
        # A worker has not loaded the registry, which records the provider.
        for entry in entry_points(group="senseweave", module=cls.__module__):
            if entry.dist:
                return f"{entry.dist.name} {entry.dist.version}"
        return cls.__module__

    @cached_property
    def cache_key(self) -> str:
        """Covers the code, the parameters, and the content of files that parameters name."""
        files = [
            path_digest(value) for value in self.parameters().values() if isinstance(value, Path) and value.exists()
        ]
        return digest(code_digest(type(self)), self.model_dump(mode="json"), files)

    def afresh(self) -> Self:
        """A copy that works out its cache key anew, since the caller may have held this one through many calls."""
        copied = copy.copy(self)
        copied.__dict__.pop("cache_key", None)
        return copied

    def __getstate__(self) -> dict[Any, Any]:
        # Workers outlive calls, and a method may make other components in them.
        return {**super().__getstate__(), "call": current_call()}

    def __setstate__(self, state: dict[Any, Any]) -> None:
        begin_call(state.get("call"))
        super().__setstate__(state)

    @property
    def display_name(self) -> str:
        """The name, with the parameters that differ from their defaults."""
        changed = ", ".join(f"{key}={value}" for key, value in self.model_dump(exclude_defaults=True).items())
        return f"{self.name}({changed})" if changed else self.name

    def parameters(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields}

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        # pydantic's own would carry the old cache key over.
        return type(self)(**{**self.parameters(), **(update or {})})

    def as_spec(self) -> dict[str, Any]:
        return {"use": self.name, **self.model_dump(mode="json")}

    def reseeded(self, shift: int) -> Self:
        """A copy whose `seed` parameter, if there is one, is higher by `shift`."""
        seed = self.parameters().get("seed")
        return self if shift == 0 or seed is None else self.model_copy(update={"seed": seed + shift})

    def fault(self, problem: str) -> PluginError:
        return PluginError(f"{self.kind} '{self.name}' (from {self.origin()}) {problem}")

    def raised(self, error: Exception) -> PluginError:
        frames = traceback.extract_tb(error.__traceback__)
        core = str(Path(__file__).parents[1] / "_")[:-1]
        own = [frame for frame in frames if not frame.filename.startswith(core)]
        own = [frame for frame in own if not frame.filename.endswith("contextlib.py")]
        place = f" at {own[0].filename}, line {own[0].lineno}" if own else ""
        return self.fault(f"raised {type(error).__name__}{place}: {error}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn an exception from this component's code into an error that names it."""
        try:
            yield
        except (SenseweaveError, MemoryError):
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.errno in DISK_FAULTS:
                raise
            raise self.raised(error) from error
