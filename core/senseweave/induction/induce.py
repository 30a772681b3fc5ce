"""Finding the senses of words with one method."""

from pathlib import Path
from typing import Any

from senseweave.data.load import load_dataset
from senseweave.experiment.outcomes import cluster_words
from senseweave.files.output import carried, check_free, table_text, write_folder
from senseweave.runtime import Runtime, StrPath
from senseweave.spec.spec import Spec


def induce(
    path: StrPath,
    out: StrPath | None = None,
    *,
    preset: str = "thesis",
    overwrite: bool = False,
    runtime: Runtime | None = None,
    **data: Any,
) -> list[dict[str, Any]]:
    """Cluster the usages of each word, and return a row for each usage."""
    runtime, spec = runtime or Runtime(), Spec({"pipeline": preset})
    settings = spec.data({"path": path, **data})
    spec.builder(settings.language).base_method()
    if out is not None:
        check_free(Path(out), ["assignments.tsv"], overwrite)
    dataset = load_dataset(settings, runtime)
    outcomes = cluster_words(dataset, [spec.builder(dataset.language).base_method()], runtime.workers)
    rows = []
    for w, u in dataset.in_input_order():
        record = dataset.words[w].records[u]
        row = {"id": record.id, "word": record.word, "cluster": int(outcomes[w][0].labels[u]) + 1, "text": record.text}
        rows.append(row | carried(record.extra, row))
    if out is not None:
        write_folder(Path(out), {"assignments.tsv": table_text(rows, "\t")}, overwrite)
    return rows
