"""Running a spec."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from senseweave.base.feedback import log
from senseweave.base.files.output import check_free
from senseweave.base.runtime import Runtime, StrPath
from senseweave.data.collection import Collection
from senseweave.senses.provenance import resolved_spec
from senseweave.spec.spec import Spec, SpecLike
from senseweave.studies.experiment.evaluation import evaluate
from senseweave.studies.novelty.linking import spec_linker
from senseweave.tasks.experiment import FILES, Experiment
from senseweave.tasks.verb_result import VerbResult
from senseweave.tasks.verbs import run_verb_spec


def run(
    spec: SpecLike,
    out: StrPath | None = None,
    *,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> Experiment | VerbResult:
    """Run every system of a spec (a file or a dict), score it, and save the result in `out` if given.

    Other keywords replace values of the spec's `data` section, as in `path="mine.tsv", max_usages=50`.
    Returns an `Experiment`, or a `VerbResult` if the spec has a `verbs` section.
    """
    parsed = Spec(spec)
    runner = run_verb_spec if "verbs" in parsed.sections else run_experiment
    return runner(parsed, data, out, overwrite, runtime or Runtime())


def run_experiment(
    parsed: Spec, changes: Mapping[str, Any], out: StrPath | None, overwrite: bool, runtime: Runtime
) -> Experiment:
    settings = parsed.data(changes)
    systems = parsed.builder(settings.language).systems()
    compare, metrics = parsed.compare(systems)
    spec_linker(parsed)
    published = parsed.published(systems)
    if out is not None:
        check_free(Path(out), FILES, overwrite)

    dataset = Collection(settings, runtime).dataset(gold_only=True)
    if not dataset.has_gold:
        log.warning("No usage has a gold sense, so clusters are only counted. Add a 'sense' column, or data.gold.")
        metrics = {name: metric for name, metric in metrics.items() if not metric.needs_gold}
    systems = parsed.builder(dataset.language).systems()
    sections = {
        "variants": {name: system.as_spec() for name, system in systems.items()},
        "compare": compare.model_dump(),
        "published": published,
    }
    components = [part for system in systems.values() for part in system.components()]
    resolved = resolved_spec(parsed, dataset, sections, [*components, *metrics.values()])
    evaluated = evaluate(dataset, systems, list(metrics.values()), compare, runtime.workers)
    result = Experiment(dataset, systems, evaluated, metrics, compare, published, resolved)
    if out is not None:
        result.save(out, overwrite)
    return result
