"""Running a spec."""

from pathlib import Path
from typing import Any

from senseweave.data.load import load_dataset
from senseweave.experiment.evaluation import evaluate
from senseweave.experiment.provenance import provenance, resolved_data, warn_of_changes
from senseweave.experiment.result import FILES, Experiment
from senseweave.feedback import log
from senseweave.files.output import check_free
from senseweave.runtime import Runtime, StrPath
from senseweave.spec.spec import FORMAT_VERSION, Spec, SpecLike


def run(
    spec: SpecLike,
    out: StrPath | None = None,
    *,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> Any:
    """Run every system of a spec (a file or a dict), score it, and save the result in `out` if given.

    Other keywords replace values of the spec's `data` section, as in `path="mine.tsv", max_usages=50`.
    Returns an `Experiment`, or a `VerbResult` if the spec has a `verbs` section.
    """
    runtime = runtime or Runtime()
    parsed = Spec(spec)
    if "verbs" in parsed.sections:
        from senseweave.verb_senses.verbs import run_verb_spec

        return run_verb_spec(parsed, data, out, overwrite, runtime)
    settings = parsed.data(data)
    systems = parsed.builder(settings.language).systems()
    compare, metrics = parsed.compare(systems)
    parsed.linker()
    published = parsed.published(systems)
    if out is not None:
        check_free(Path(out), FILES, overwrite)

    dataset = load_dataset(settings, runtime, gold_only=True)
    if not dataset.has_gold:
        log.warning("No usage has a gold sense, so clusters are only counted. Add a 'sense' column, or data.gold.")
        metrics = {name: metric for name, metric in metrics.items() if not metric.needs_gold}
    systems = parsed.builder(dataset.language).systems()
    record = provenance(dataset, [*(part for s in systems.values() for part in s.components()), *metrics.values()])
    warn_of_changes(parsed.provenance, record)
    resolved = {
        "version": FORMAT_VERSION,
        "data": resolved_data(settings, dataset),
        "variants": {name: system.as_spec() for name, system in systems.items()},
        "compare": compare.model_dump(),
        "published": published,
        "provenance": record,
    }
    evaluated = evaluate(dataset, systems, list(metrics.values()), compare, runtime.workers)
    result = Experiment(dataset, systems, evaluated, metrics, compare, published, resolved)
    if out is not None:
        result.save(out, overwrite)
    return result
