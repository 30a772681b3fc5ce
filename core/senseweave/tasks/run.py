"""Running a spec."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from senseweave.base.feedback import log
from senseweave.base.files.output import check_free
from senseweave.base.fingerprint import path_digest
from senseweave.base.runtime import Runtime, StrPath
from senseweave.components.component import Component
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.data.keys import read_key
from senseweave.senses.provenance import provenance, resolved_data, warn_of_changes
from senseweave.spec.outside import Answered, Quoted, parse_outside
from senseweave.spec.spec import FORMAT_VERSION, Spec, SpecLike
from senseweave.spec.split import parse_split
from senseweave.studies.experiment.evaluation import evaluate
from senseweave.studies.novelty.linking import spec_linker
from senseweave.tasks.experiment import FILES, Experiment
from senseweave.tasks.suite import Suite, suite_files
from senseweave.tasks.verb_result import VerbResult
from senseweave.tasks.verbs import run_verb_spec


def run(
    spec: SpecLike,
    out: StrPath | None = None,
    *,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> Experiment | Suite | VerbResult:
    """Run every system of a spec (a file or a dict), score it, and save the result in `out` if given.

    Other keywords replace values of the spec's `data` section, as in `path="mine.tsv", max_usages=50`.
    Returns an `Experiment`, a `Suite` if the spec has `datasets`, or a `VerbResult` if it has `verbs`.
    """
    parsed, runtime = Spec(spec), runtime or Runtime()
    if "verbs" in parsed.sections:
        return run_verb_spec(parsed, data, out, overwrite, runtime)
    # One's own data takes the place of all the spec's data sets.
    if "datasets" in parsed.sections and data.get("path") is None:
        return run_suite(parsed, data, out, overwrite, runtime)
    return run_experiment(parsed, data, out, overwrite, runtime)


def run_experiment(
    parsed: Spec, changes: Mapping[str, Any], out: StrPath | None, overwrite: bool, runtime: Runtime
) -> Experiment:
    checked = _Checked(parsed, changes)
    if out is not None:
        check_free(Path(out), FILES, overwrite)
    result = checked.run(runtime)
    if out is not None:
        result.save(out, overwrite)
    return result


def run_suite(
    parsed: Spec, changes: Mapping[str, Any], out: StrPath | None, overwrite: bool, runtime: Runtime
) -> Suite:
    checked = {name: _Checked(spec, changes) for name, spec in parsed.datasets().items()}
    if out is not None:
        check_free(Path(out), suite_files(checked), overwrite)
    experiments = {}
    for name, each in checked.items():
        log.info("Data set %s:", name)
        experiments[name] = each.run(runtime)
    result = Suite(experiments)
    if out is not None:
        result.save(out, overwrite)
    return result


class _Checked:
    """A spec of one data set, read whole before any work."""

    def __init__(self, spec: Spec, changes: Mapping[str, Any]) -> None:
        self.spec, self.data = spec, spec.data(changes)
        systems = spec.builder(self.data.language).systems()
        self.outside = parse_outside(spec.section("outside"), systems)
        self.answered = {name: each for name, each in self.outside.items() if isinstance(each, Answered)}
        self.compare, self.metrics = spec.compare([*systems, *self.answered])
        self.published = spec.published([*systems, *self.answered])
        self.split = parse_split(spec.section("split"))
        spec_linker(spec)
        if self.compare.samples > 1 and not self.data.max_usages:
            raise spec.section("compare").error("'samples' repeats the sample of usages, so set data.max_usages.")
        self.keys = {name: read_key(each.path, each.system) for name, each in self.answered.items()}

    def run(self, runtime: Runtime) -> Experiment:
        collection = Collection(self.data, runtime)
        dataset, metrics = collection.dataset(gold_only=True), self.metrics
        if not dataset.has_gold:
            log.warning("No usage has a gold sense, so clusters are only counted. Add a 'sense' column, or data.gold.")
            metrics = {name: metric for name, metric in metrics.items() if not metric.needs_gold}
        systems = self.spec.builder(dataset.language).systems()
        components = [part for system in systems.values() for part in system.components()]
        resolved = {
            "version": FORMAT_VERSION,
            "data": resolved_data(dataset),
            "split": self.split.model_dump(),
            "variants": {name: system.as_spec() for name, system in systems.items()},
            "outside": {name: each.as_spec() for name, each in self.outside.items()},
            "compare": self.compare.model_dump(),
            "published": self.published,
            "provenance": self._provenance(dataset, [*components, *metrics.values()]),
        }
        settings = systems, self.keys, list(metrics.values()), self.compare, self.split, runtime.workers
        tested, first = evaluate(dataset, *settings)
        samples = [first]
        for shift in range(1, self.compare.samples):
            samples.append(evaluate(collection.dataset(gold_only=True, seed=self.data.seed + shift), *settings)[1])
        quoted = {name: each.scores for name, each in self.outside.items() if isinstance(each, Quoted)}
        return Experiment(tested, systems, samples, metrics, self.compare, self.published, quoted, resolved)

    def _provenance(self, dataset: Dataset, components: list[Component]) -> dict[str, Any]:
        record, earlier = provenance(dataset, components), dict(self.spec.provenance)
        record["data"] |= {str(each.path): path_digest(each.path) for each in self.answered.values()}
        for each in (record, earlier):
            if isinstance(each.get("plugins"), dict):
                each["plugins"] = {name: _without_folder(str(origin)) for name, origin in each["plugins"].items()}
        warn_of_changes(earlier, record)
        return record


def _without_folder(origin: str) -> str:
    """A plugin file is known by its name and its hash, wherever a co-author keeps it."""
    return re.sub(r"^.*[/\\](?=[^/\\]+, sha256 )", "", origin)
