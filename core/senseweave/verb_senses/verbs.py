"""Splitting verbs' senses by their nouns, from arguments or from a spec's `verbs` section."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from senseweave.components.verbs import VerbMethod
from senseweave.data.dataset import Dataset
from senseweave.data.inputs import Inputs
from senseweave.data.load import input_corpus
from senseweave.errors import InputError, first_few
from senseweave.experiment.provenance import provenance, resolved_data, warn_of_changes
from senseweave.feedback import progress
from senseweave.files.output import check_free
from senseweave.induction.induce import Paths, best_installed
from senseweave.models.background import Background
from senseweave.runtime import Runtime, StrPath
from senseweave.spec.components import parse_component
from senseweave.spec.spec import FORMAT_VERSION, Spec
from senseweave.verb_senses.error_rates import gold_fillers
from senseweave.verb_senses.frames import VerbFrames, verb_frames
from senseweave.verb_senses.result import FILES, VerbResult
from senseweave.verb_senses.senses import verb_senses

CASE_NAMES = {"wo": "を", "ga": "が", "ni": "に", "kara": "から", "made": "まで", "object": "obj", "subject": "subj"}


def verbs(
    path: Paths,
    verb: str | Sequence[str],
    case: str | None = None,
    out: StrPath | None = None,
    *,
    method: Any = None,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> VerbResult:
    """Cluster the nouns that fill one case of each verb: を or `obj` by default.

    `method` is written as in a spec. Other keywords, such as `gold` and `language`, are those of `data`.
    """
    method = method or best_installed()
    name = method if isinstance(method, str) else method["use"] if isinstance(method, Mapping) else method.name
    spec = Spec({"verbs": {"verb": verb, "case": case, "systems": {name: method}}})
    return run_verb_spec(spec, {"path": path, **data}, out, overwrite, runtime or Runtime())


def run_verb_spec(
    spec: Spec, changes: Mapping[str, Any], out: StrPath | None, overwrite: bool, runtime: Runtime
) -> VerbResult:
    section, data = spec.sections["verbs"], spec.data(changes)
    entries = section.mapping("'verbs'", ("verb", "case", "systems"))
    given = {key: entries.get(key, section.holding(None)) for key in ("verb", "case", "systems")}
    asked = list(dict.fromkeys(node.text("a verb") for node in given["verb"].items()))
    systems = {name: parse_component(VerbMethod, node) for name, node in given["systems"].mapping("'systems'").items()}
    if not asked or not systems:
        raise section.error("'verbs' needs a 'verb' and some 'systems'.")
    published = spec.published(systems, any_name=True)
    if out is not None:
        check_free(Path(out), FILES, overwrite)
    inputs = Inputs(data.path, runtime.store, data.reader)
    recipe = input_corpus(data, runtime)
    case = given["case"].text("the case") if given["case"].value else "を" if recipe.language == "ja" else "obj"
    case = unicodedata.normalize("NFKC", case).lower().removesuffix("格").replace("ヲ", "を")
    case = CASE_NAMES.get(case, case)
    gold = {verb: gold_fillers(data.gold, verb, case) if data.gold else {} for verb in asked}
    if data.gold and not any(gold.values()):
        raise InputError(f"{data.gold}: there is no row for {first_few(asked)} with the case {case}.")

    background = Background(recipe, data.max_background_tokens)
    frames = verb_frames(recipe, asked, case, background)
    for each in frames:
        _require_fillers(each)
    jobs = [
        (name, method, each, gold[verb])
        for name, method in systems.items()
        for verb, each in zip(asked, frames, strict=True)
    ]
    dataset = Dataset([], background, inputs.hashes)
    record = provenance(dataset, systems.values())
    warn_of_changes(spec.provenance, record)
    resolved = {
        "version": FORMAT_VERSION,
        "data": resolved_data(data, dataset),
        "verbs": {"verb": asked, "case": case, "systems": {name: method.as_spec() for name, method in systems.items()}},
        "published": published,
        "provenance": record,
    }
    result = VerbResult(
        [verb_senses(*job) for job in progress(jobs, "Clustering nouns")], recipe.language, published, resolved
    )
    if out is not None:
        result.save(out, overwrite)
    return result


def _require_fillers(frames: VerbFrames) -> None:
    if not frames.hits:
        raise InputError(f"the verb '{frames.verb}' does not occur in the corpus. Give its dictionary form.")
    if not frames.focus:
        cases = Counter(filler.case for filler in frames.fillers).most_common()
        remedy = (
            f"It takes {first_few((f'{case} ({n:,})' for case, n in cases), 10)}."
            if cases
            else "Other languages than Japanese and English need CoNLL-U."
        )
        raise InputError(f"no noun fills the case '{frames.case}' of '{frames.verb}'. {remedy}")
