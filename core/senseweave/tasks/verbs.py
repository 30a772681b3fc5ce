"""Splitting verbs' senses by their nouns, from arguments or from a spec's `verbs` section."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from senseweave.base.errors import InputError, first_few
from senseweave.base.files.output import check_free
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.models.background import Background
from senseweave.senses.provenance import resolved_spec
from senseweave.spec.components import component
from senseweave.spec.spec import Spec
from senseweave.studies.verbs.frames import VerbFrames, verb_frames
from senseweave.studies.verbs.gold import gold_fillers
from senseweave.studies.verbs.method import VerbMethod
from senseweave.studies.verbs.senses import compare_verb_methods
from senseweave.studies.verbs.settings import parse_verbs
from senseweave.tasks.plan import best_installed
from senseweave.tasks.verb_result import FILES, VerbResult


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
    name = component(VerbMethod, method).name
    spec = Spec({"verbs": {"verb": verb, "case": case, "systems": {name: method}}})
    return run_verb_spec(spec, {"path": path, **data}, out, overwrite, runtime or Runtime())


def run_verb_spec(
    spec: Spec, changes: Mapping[str, Any], out: StrPath | None, overwrite: bool, runtime: Runtime
) -> VerbResult:
    settings, data = parse_verbs(spec.section("verbs")), spec.data(changes)
    published = spec.published(settings.systems, any_name=True)
    if out is not None:
        check_free(Path(out), FILES, overwrite)
    collection = Collection(data.model_copy(update={"words": list(settings.verb)}), runtime)
    asked, case = list(dict.fromkeys(settings.verb)), settings.focus_case(collection.language)
    gold = {verb: gold_fillers(data.gold, verb, case) if data.gold else {} for verb in asked}
    if data.gold and not any(gold.values()):
        raise InputError(f"{data.gold}: there is no row for {first_few(asked)} with the case {case}.")

    background = Background(collection.recipe, data.max_background_tokens)
    frames = dict(zip(asked, verb_frames(collection.recipe, asked, case, background), strict=True))
    for each in frames.values():
        _require_fillers(each)
    systems = {name: method.as_spec() for name, method in settings.systems.items()}
    sections = {"verbs": {"verb": asked, "case": case, "systems": systems}, "published": published}
    dataset = Dataset([], background, collection.hashes, data)
    resolved = resolved_spec(spec, dataset, sections, settings.systems.values())
    senses = compare_verb_methods(settings.systems, frames, gold, runtime.workers)
    result = VerbResult(senses, collection.language, published, resolved)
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
