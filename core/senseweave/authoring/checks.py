"""Checking that a component keeps its contract. It runs in other processes, which can be stopped."""

import atexit
import logging
import shutil
import sys
import tempfile
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from senseweave.authoring.probes import InputChanged, Probe, probes
from senseweave.authoring.samples import Samples
from senseweave.base.errors import PluginError, SenseweaveError, SpecError, unknown
from senseweave.base.feedback import log
from senseweave.base.fingerprint import begin_call
from senseweave.base.parallel import KEEP_WORKERS
from senseweave.base.runtime import StrPath
from senseweave.clustering.view import View
from senseweave.components.component import Component
from senseweave.components.registry import registry
from senseweave.data.benchmark import Benchmark
from senseweave.spec.components import component
from senseweave.text.parsing import NoParser

CHECKS = ("ordinary input", "edge cases", "determinism", "row order", "inputs unchanged", "termination")
VIEW_CHECKS = ("tells usages apart", *CHECKS)


@dataclass(frozen=True)
class CheckReport:
    subject: str
    failures: Mapping[str, str]
    """What went wrong, under the names of the checks that failed."""
    skipped: tuple[str, ...] = ()
    checks: tuple[str, ...] = CHECKS

    def raise_for_failures(self) -> None:
        if self.failures:
            raise PluginError(str(self))

    def __str__(self) -> str:
        lines = [
            f"  FAILED  {name}: {self.failures[name]}"
            if name in self.failures
            else f"  {'not run' if name in self.skipped else 'ok':<8}{name}"
            for name in self.checks
        ]
        return "\n".join([self.subject, *lines])


def check_plugin(
    plugin: str | type[Component] | Component, *, sample: StrPath | None = None, timeout: float = 120, **parameters: Any
) -> CheckReport:
    """Check a component, given as a class, an instance, a name or `kind:name`. A reader needs a `sample` file."""
    begin_call()
    part = plugin.afresh() if isinstance(plugin, Component) else _instance(_class(plugin), parameters)
    subject = f"{part.kind} '{part.name}' (from {part.origin()})"
    checks = VIEW_CHECKS if isinstance(part, View) else CHECKS
    file = Path(sample).absolute() if sample else None
    _ship_by_value(type(part))
    pools = _pools()
    try:
        running = [pool.submit(_run_probes, part, Samples(folder, file)) for pool, folder in pools]
        (failures, ran, first), (_, _, second) = (each.result(timeout) for each in running)
    except (TimeoutError, BrokenExecutor) as error:
        _pools.cache_clear()
        for pool, _ in pools:
            pool.shutdown(kill_workers=True)
        cause = f"it did not finish within {timeout:g} seconds." if isinstance(error, TimeoutError) else "it crashed."
        return CheckReport(subject, {"termination": cause}, checks[:-1], checks)
    for name in sorted(first.keys() & second.keys()):
        if not _same(first[name], second[name]):
            failures.setdefault(
                "determinism", f"on {name}, another process got another result. Avoid hash() and set order."
            )
    return CheckReport(subject, failures, tuple(name for name in checks[:-1] if name not in ran), checks)


def _class(plugin: str | type[Component]) -> type[Component]:
    if not isinstance(plugin, str):
        return plugin
    classes = registry().classes(Component)
    found = [cls for cls in classes if plugin in (cls.name, f"{cls.kind}:{cls.name}")]
    # A benchmark often shares its name with its reader, and has no code to check.
    found = [cls for cls in found if not issubclass(cls, Benchmark)] or found
    if not found:
        raise SpecError("\n".join([unknown("plugin", plugin, {cls.name for cls in classes}), *registry().failures]))
    if len({cls.kind for cls in found}) > 1:
        raise SpecError(f"say which you mean: {' or '.join(f'{cls.kind}:{cls.name}' for cls in found)}.")
    return registry().get(found[0], found[0].name)


def _instance(cls: type[Component], parameters: Mapping[str, Any]) -> Component:
    examples = {name: field.examples[0] for name, field in cls.model_fields.items() if field.examples}
    return component(cls, {"use": cls, **examples, **parameters})


def _ship_by_value(cls: type[Component]) -> None:
    """Other processes cannot import a class from a test file, or see that a module was edited."""
    import cloudpickle

    if "__provider__" not in vars(cls) and cls.__module__ in sys.modules and cls.__module__ != "__main__":
        cloudpickle.register_pickle_by_value(sys.modules[cls.__module__])


@cache
def _pools() -> list[tuple[Any, Path]]:
    """Two processes with different string hashes and caches, kept for the next check."""
    import loky

    folder = Path(tempfile.mkdtemp(prefix="senseweave-check-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    pools = [loky.ProcessPoolExecutor(1, timeout=30, env={"PYTHONHASHSEED": seed, **KEEP_WORKERS}) for seed in "12"]
    for pool in pools:
        atexit.register(pool.shutdown)
    for started in [pool.submit(_warm_up, folder / str(number)) for number, pool in enumerate(pools)]:
        started.result()
    return [(pool, folder / str(number)) for number, pool in enumerate(pools)]


def _warm_up(folder: Path) -> None:
    log.setLevel(logging.ERROR)
    Samples(folder).words()


def _run_probes(part: Component, samples: Samples) -> tuple[dict[str, str], set[str], dict[str, Any]]:
    """The failures, the checks that could be run, and each probe's answer."""
    _warm_up(samples.folder)
    failures: dict[str, str] = {}
    ran, answers = set(), {}
    ordinary = []
    for probe in probes(part, samples):
        check = "edge cases" if probe.is_edge_case else "ordinary input"
        try:
            answers[probe.name] = probe.run(False)
            if not probe.is_edge_case:
                ordinary.append(answers[probe.name])
            ran |= _repeat(probe, answers[probe.name], failures)
        except NoParser:
            continue
        except (InputChanged, SenseweaveError) as error:
            if isinstance(error, InputChanged) or "read-only" in str(error):
                failures.setdefault(
                    "inputs unchanged", f"on {probe.name}, it changed what it was given. Copy it first."
                )
            else:
                failures.setdefault(check, f"on {probe.name}, {error}")
        ran.add(check)
    if isinstance(part, View) and ordinary:
        ran.add("tells usages apart")
        # One language is enough, since a view may be made for it alone.
        if all(np.ptp(cosines[np.triu_indices(len(cosines), 1)]) < 1e-6 for cosines in ordinary):
            failures["tells usages apart"] = (
                "on ordinary usages, all pairs are equally alike: the vectors are empty, constant or share no feature."
            )
    return failures, ran, answers


def _repeat(probe: Probe, answer: Any, failures: dict[str, str]) -> set[str]:
    """Returns the checks that were made."""
    if not _same(answer, probe.run(False)):
        failures.setdefault(
            "determinism", f"on {probe.name}, two calls gave different results. Use a 'seed' parameter."
        )
        return {"determinism", "inputs unchanged"}
    if probe.is_edge_case or not probe.ignores_order:  # edge cases are full of ties, which go by position
        return {"determinism", "inputs unchanged"}
    if not _same(answer, probe.run(True)):
        failures.setdefault("row order", f"on {probe.name}, shuffling the rows changed the result.")
    return {"determinism", "inputs unchanged", "row order"}


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, dict):
        return first.keys() == second.keys() and all(_same(first[key], second[key]) for key in first)
    if first is None or isinstance(first, str):
        return bool(first == second)
    return np.allclose(first, second, rtol=1e-5, atol=1e-5, equal_nan=True)
