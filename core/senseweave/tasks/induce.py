"""Finding the senses of words, with no spec and no labels."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from senseweave.base.files.output import check_free
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.data.keys import graded_cell
from senseweave.data.lexicon import Lexicon
from senseweave.senses.describe import Describing
from senseweave.senses.driver import Clustered, cluster_words
from senseweave.senses.entry import word_senses
from senseweave.senses.groups import Grouping
from senseweave.senses.rows import Assignments
from senseweave.senses.saved import subsense_label
from senseweave.spec.spec import SpecLike
from senseweave.tasks.glosses import glossed_senses
from senseweave.tasks.induction import FILES, Induction
from senseweave.tasks.plan import Plan


def induce(
    path: Paths,
    out: StrPath | None = None,
    *,
    preset: SpecLike | None = None,
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> Induction:
    """Find the senses of the words of a usage table, or of `words` in a corpus. Saves them in `out` if given.

    `preset` is a name, a spec file or a pipeline as a dict. Other keywords are those of a spec's `data` section:
    for example, at most `sample` usages of a word are clustered, and the rest assigned.
    """
    runtime, plan = runtime or Runtime(), Plan.make(preset, {"path": path, **data})
    if out is not None:
        check_free(Path(out), FILES, overwrite)
    result = induce_dataset(Collection(plan.data, runtime).dataset(), plan, runtime)
    return result if out is None else result.save(out, overwrite)


def induce_dataset(dataset: Dataset, plan: Plan, runtime: Runtime) -> Induction:
    method = plan.method(dataset.language)
    _, linker = plan.for_linking(dataset.language)
    if dataset.settings.dictionary and method.view_labels() and linker.needs_senses:
        lexicon = Lexicon.open(dataset.settings.dictionary, runtime.store)
        induced, words = glossed_senses(dataset, method, lexicon, linker, runtime.workers)
    else:
        induced = [each for (each,) in cluster_words(dataset, [method], runtime.workers, Describing())]
        words = [word_senses(each, each.finding, method) for each in induced]
    return Induction(plan.saved(dataset, words), _assignments(dataset, induced))


def _assignments(dataset: Dataset, induced: Sequence[Clustered[Any]]) -> Assignments:
    rows = [{position: row for row, position in enumerate(each.selected.clustered)} for each in induced]
    groups = [Grouping.of(each.clustering).groups for each in induced]

    def cells(word: int, usage: int) -> dict[str, Any]:
        each, label = induced[word], int(induced[word].labels[usage])
        original = each.selected.original[usage]
        mark = each.marks.get(original, groups[word][label])
        found: dict[str, Any] = {"cluster": label + 1, "how": "assigned"}
        if original in rows[word]:
            found |= {"how": "clustered", **graded_cell(each.clustering.memberships, rows[word][original])}
        if original != usage:
            found["how"] = "repeat"
        subsense = subsense_label(label + 1, int(each.subsenses[usage]))
        return found | {"subsense": subsense, "kind": mark.kind, "phrase": mark.form}

    columns = ["cluster", "how"]
    if any(each.clustering.memberships is not None for each in induced):
        columns.append("memberships")
    return Assignments(dataset, (*columns, "subsense", "kind", "phrase"), cells)
