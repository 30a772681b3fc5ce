"""Finding the senses of words, with no spec and no labels."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from senseweave.base.files.output import check_free
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.data.collection import Collection
from senseweave.data.dataset import Dataset
from senseweave.data.keys import graded_cell
from senseweave.senses.describe import Describing, Description
from senseweave.senses.driver import Clustered, cluster_words
from senseweave.senses.entry import word_senses
from senseweave.senses.rows import Assignments
from senseweave.spec.spec import SpecLike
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
    if out is not None:
        result.save(out, overwrite)
    return result


def induce_dataset(dataset: Dataset, plan: Plan, runtime: Runtime) -> Induction:
    method = plan.method(dataset.language)
    induced = [each for (each,) in cluster_words(dataset, [method], runtime.workers, Describing())]
    saved = plan.saved(dataset, [word_senses(each, each.finding, method) for each in induced])
    return Induction(saved, _assignments(dataset, induced))


def _assignments(dataset: Dataset, induced: Sequence[Clustered[Description]]) -> Assignments:
    rows = [{position: row for row, position in enumerate(each.selected.clustered)} for each in induced]

    def cells(word: int, usage: int) -> dict[str, Any]:
        each = induced[word]
        original = each.selected.original[usage]
        found: dict[str, Any] = {"cluster": int(each.labels[usage]) + 1, "how": "assigned"}
        if original in rows[word]:
            found |= {"how": "clustered", **graded_cell(each.clustering.memberships, rows[word][original])}
        if original != usage:
            found["how"] = "repeat"
        return found

    columns = ["cluster", "how"]
    if any(each.clustering.memberships is not None for each in induced):
        columns.append("memberships")
    return Assignments(dataset, tuple(columns), cells)
