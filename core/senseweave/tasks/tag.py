"""Putting new usages into the senses of a saved result."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from senseweave.base.errors import InputError, SpecError, first_few
from senseweave.base.feedback import log
from senseweave.base.files.output import check_free, write_folder
from senseweave.base.files.results import result_files
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.data.collection import Collection
from senseweave.report.terminal import printable
from senseweave.senses.edits import edited_result
from senseweave.senses.rows import Assignments, rows_tsv
from senseweave.senses.saved import SavedResult
from senseweave.senses.tagging import tag_words
from senseweave.spec.spec import Spec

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
    encoding: str | None = None,
    overwrite: bool = False,
    runtime: Runtime | None = None,
) -> Tagging:
    """Tag a usage table, or a corpus's occurrences of the result's words. `background` says where that has moved."""
    runtime, saved = runtime or Runtime(), edited_result(result, edits)
    given = {"path": path, "background": background, "language": saved.language, "analyzer": saved.data.get("analyzer")}
    data = Spec({}).data({**given, "encoding": encoding, "full_index": saved.data.get("full_index")})
    if out is not None:
        _check_apart(Path(out), Path(result), [*data.path, *data.background])
        check_free(Path(out), ["assignments.tsv"], overwrite)
    collection = Collection(data.model_copy(update={"background": []}), runtime)
    tagging = tag_collection(saved, collection, moved_to=data.background)
    if out is not None:
        write_folder(Path(out), {"assignments.tsv": rows_tsv(tagging.rows)}, overwrite)
    return tagging


def _check_apart(out: Path, result: Path, inputs: Sequence[Path]) -> None:
    if not out.is_dir():
        return
    if out.samefile(result):
        raise SpecError(f"{out}: the tags would replace the result that they come from. Choose another --out.")
    replaced = [out / name for name in ("assignments.tsv", *result_files(out))]
    for path in inputs:
        if path.exists() and any(file.exists() and file.samefile(path) for file in replaced):
            raise SpecError(f"{path}: the tags would replace this input. Choose another --out.")


def tag_collection(
    saved: SavedResult, collection: Collection, words: Sequence[str] = (), moved_to: Sequence[Path] = ()
) -> Tagging:
    """By default, all of a table's words, and in a corpus those of the result."""
    known = {word.word: word for word in saved.words}
    if not words and collection.is_corpus:
        words = list(known)
    dataset = collection.dataset(words=list(words), words_file=None)
    if strangers := [word.name for word in dataset.words if word.name not in known]:
        if len(strangers) == len(dataset.words):
            raise InputError(f"the result has no senses of {first_few(strangers)}. Its words are {first_few(known)}.")
        log.warning("The result has no senses of %s, so their usages are tagged '%s'.", first_few(strangers), NO_SENSE)
    tags = tag_words(saved, dataset, moved_to, collection.runtime)

    def cells(word: int, usage: int) -> dict[str, Any]:
        name = dataset.words[word].name
        if name not in tags:
            return {"cluster": NO_SENSE, "name": "", "confidence": 0.0, "nearest": None}
        label, confidence, fits = (values[usage] for values in tags[name])
        sense = known[name].senses[label]
        found = {"cluster": sense.number, "name": sense.name} if fits else {"cluster": NO_SENSE, "name": ""}
        return found | {"confidence": round(float(confidence), 3), "nearest": sense.number}

    return Tagging(Assignments(dataset, ("cluster", "name", "confidence", "nearest"), cells))
