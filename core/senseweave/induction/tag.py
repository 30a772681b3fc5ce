"""Putting new usages into the senses of a saved result."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from senseweave.clustering.pipeline import Pipeline
from senseweave.data.dataset import Dataset
from senseweave.data.from_table import own_recipe, table_usages
from senseweave.data.inputs import Inputs
from senseweave.data.load import load_dataset
from senseweave.errors import InputError, first_few
from senseweave.feedback import log
from senseweave.files.output import check_free, write_folder
from senseweave.induction.edits import edited_result
from senseweave.induction.induce import Paths
from senseweave.induction.rows import Assignments
from senseweave.induction.saved import SavedResult, WordSenses
from senseweave.induction.senses import Placement, place_all
from senseweave.models.background import Background
from senseweave.report.terminal import printable
from senseweave.runtime import Runtime, StrPath
from senseweave.spec.spec import Spec
from senseweave.text.records import Document, Record
from senseweave.text.usage import Usage

NO_SENSE = "none"


@dataclass(frozen=True, repr=False)
class Tagging:
    rows: Assignments

    def assignments(self) -> Iterable[dict[str, Any]]:
        """A row for each usage. `cluster` is a sense's number, or "none" beside the `nearest` one."""
        return self.rows

    def to_frame(self) -> Any:
        import pandas

        return pandas.DataFrame(self.rows, columns=self.rows.columns)

    def __repr__(self) -> str:
        counts = Counter((row["word"], str(row["cluster"]), row["name"] or "fits no sense") for row in self.rows)
        return "\n".join(
            printable(f"{word}  {sense}. {name}: {count:,}") for (word, sense, name), count in sorted(counts.items())
        )


def tag(
    result: StrPath,
    path: Paths,
    out: StrPath | None = None,
    *,
    edits: StrPath | None = None,
    background: Paths | None = None,
    overwrite: bool = False,
    runtime: Runtime | None = None,
) -> Tagging:
    """Tag a usage table, or a corpus's occurrences of the result's words. `background` says where that has moved."""
    runtime, saved = runtime or Runtime(), edited_result(result, edits)
    known = {word.word: word for word in saved.words}
    pipelines = {name: _pipeline(saved, word) for name, word in known.items()}
    given = {"path": path, "background": background, "language": saved.language, "analyzer": saved.data.get("analyzer")}
    data = Spec({}).data(given)
    if out is not None:
        check_free(Path(out), ["assignments.tsv"], overwrite)
    is_corpus = Inputs(data.path, runtime.store).survey.gives_documents
    dataset = load_dataset(
        data.model_copy(update={"words": list(known) if is_corpus else [], "background": []}), runtime
    )
    if strangers := [word.name for word in dataset.words if word.name not in known]:
        if len(strangers) == len(dataset.words):
            raise InputError(f"{result} has no senses of {first_few(strangers)}. Its words are {first_few(known)}.")
        log.warning("%s has no senses of %s, so their usages are tagged '%s'.", result, first_few(strangers), NO_SENSE)

    models = _background(saved, data.background, dataset, runtime)
    words = [word for word in dataset.words if word.name in known]
    numbers = {word.name: [sense.number for sense in known[word.name].senses] for word in words}
    references = _saved_usages([known[word.name] for word in words], models)
    jobs = [
        Placement(
            pipelines[word.name],
            references[word.name],
            np.array([numbers[word.name].index(usage.sense) for usage in known[word.name].usages]),
            word.usages,
        )
        for word in words
    ]
    placed = dict(zip((word.name for word in words), place_all(jobs, models, runtime.workers), strict=True))
    # A usage that the result already holds stays where it is, which is where the lexicographer put it.
    settled = {
        (word.word, u.text, u.start): numbers[word.word].index(u.sense)
        for word in saved.words
        if word.word in numbers
        for u in word.usages
    }

    def cells(w: int, u: int) -> dict[str, Any]:
        word, usage = dataset.words[w], dataset.words[w].usages[u]
        if word.name not in placed:
            return {"cluster": NO_SENSE, "name": "", "confidence": 0.0, "nearest": None}
        label, confidence, fits = (values[u] for values in placed[word.name])
        first, last = usage.sentence_span
        if (slot := (word.name, usage.text[first:last], usage.start - first)) in settled:
            label, confidence, fits = settled[slot], 1.0, True
        sense = known[word.name].senses[label]
        found = {"cluster": sense.number, "name": sense.name} if fits else {"cluster": NO_SENSE, "name": ""}
        return found | {"confidence": round(float(confidence), 3), "nearest": sense.number}

    tagging = Tagging(Assignments(dataset, ("cluster", "name", "confidence", "nearest"), cells))
    if out is not None:
        write_folder(Path(out), {"assignments.tsv": tagging.rows.as_tsv()}, overwrite)
    return tagging


def _pipeline(saved: SavedResult, word: WordSenses) -> Pipeline:
    method = Spec({"pipeline": word.method or saved.pipeline}).builder(saved.language).base_method()
    if not isinstance(method, Pipeline):
        raise InputError(f"the result does not say which pipeline made the senses of '{word.word}'. Induce them again.")
    return method


def _background(saved: SavedResult, moved_to: list[Path], dataset: Dataset, runtime: Runtime) -> Background:
    """Old and new usages get their vectors together, so any background like the first will do."""
    like = dataset.background
    paths = moved_to or [Path(path) for path in saved.data.get("background") or saved.data.get("path", [])]
    if paths and all(path.exists() for path in paths):
        inputs = Inputs(paths, runtime.store)
        recipe = replace(like.recipe, content=inputs.key, documents=inputs.documents)
    else:
        log.warning(
            "%s is gone, so the result's own usages serve as background. Pass --background if it has moved.",
            first_few(paths),
        )
        documents = [Document("", u.before + u.text + u.after) for word in saved.words for u in word.usages]
        recipe = own_recipe(documents, like.recipe).stored()
    return Background(recipe, saved.data.get("max_background_tokens", like.max_tokens))


def _saved_usages(words: list[WordSenses], background: Background) -> dict[str, list[Usage]]:
    records = [
        Record(
            word.word,
            usage.before + usage.text + usage.after,
            start=len(usage.before) + usage.start,
            end=len(usage.before) + usage.end,
            translation=usage.translation,
            lookup=word.lookup,
        )
        for word in words
        for usage in word.usages
    ]
    usages: dict[str, list[Usage]] = {word.word: [] for word in words}
    for record, usage in table_usages(records, background.recipe, quiet=True):
        usages[record.word].append(usage)
    return usages
