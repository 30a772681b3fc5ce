"""Reading keys from key files, result tables or labelled data, and writing them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from senseweave.base.arrays import Floats
from senseweave.base.cache import Cache
from senseweave.base.errors import InputError, SpecError, first_few, unknown
from senseweave.base.feedback import log
from senseweave.base.files.output import unescaped, write_folder
from senseweave.base.files.sources import Source, single_source
from senseweave.base.files.tables import Row, has_columns, read_table
from senseweave.base.runtime import StrPath
from senseweave.data.dataset import with_ids
from senseweave.data.from_table import tidied
from senseweave.data.inputs import Inputs
from senseweave.data.reader import KeyLine, Reader
from senseweave.data.recognition import usable
from senseweave.scoring.key import Key, Labels, unspaced


def read_key(path: StrPath, system: str | None = None, as_gold: bool = False) -> Key:
    """Read a key file, an `assignments.tsv`, or labelled data. `system` picks one of several in the file."""
    labels: dict[str, dict[str, Labels]] = {}
    periods: dict[tuple[str, str], str] = {}
    novelty: dict[tuple[str, str], float] = {}
    unlabelled = repeated = 0
    for line in _lines(Path(path), system, as_gold):
        line = line._replace(word=unicodedata.normalize("NFC", line.word))  # as the words of usages are
        if not line.labels:
            unlabelled += 1
        elif line.id in labels.setdefault(line.word, {}):
            repeated += 1
        else:
            labels[line.word][line.id] = line.labels
            if line.period:
                periods[line.word, line.id] = line.period
            if line.novelty is not None:
                novelty[line.word, line.id] = line.novelty
    if not labels:
        raise InputError(f"{path}: no usage here has a label. A key's lines read: word id label.")
    for count, what in ((unlabelled, "have no label"), (repeated, "repeat an earlier id")):
        if count:
            log.warning("%s: left out %s lines that %s.", path, f"{count:,}", what)
    return Key(Path(path), labels, periods, novelty)


def write_key(key: Key, path: StrPath, overwrite: bool = False) -> None:
    """Write SemEval's format. White space inside a word, id or label becomes an underscore."""
    lines = [
        " ".join(filter(None, [unspaced(word), unspaced(usage), format_labels(labels)])) + "\n"
        for word, usages in key.labels.items()
        for usage, labels in usages.items()
    ]
    write_folder(Path(path).parent, {Path(path).name: "".join(lines)}, overwrite)


def format_labels(labels: Labels) -> str:
    if list(labels.values()) == [1] and "/" not in next(iter(labels)):
        return unspaced(next(iter(labels)))
    return " ".join(f"{unspaced(label)}/{weight:.12g}" for label, weight in labels.items())


def graded_cell(memberships: Floats | None, usage: int) -> dict[str, str]:
    """A usage's cell in the `memberships` column, strongest cluster first, or nothing for hard clusters."""
    if memberships is None:
        return {}
    weights = sorted(enumerate(memberships[usage].tolist(), 1), key=lambda pair: -pair[1])
    return {"memberships": " ".join(f"{n}/{x:.4g}" for n, x in weights if x > 1e-4 * weights[0][1])}


def _lines(path: Path, system: str | None, as_gold: bool) -> Iterable[KeyLine]:
    if path.is_dir():
        return _labelled_data(path)
    source = single_source(path)
    if not (as_gold and has_columns(source, ("word", "text", "sense"))):
        if has_columns(source, ("id", "cluster")):
            return _table_lines(source, system)
        for reader in usable(Reader):
            with reader.blamed():
                lines = reader.key_lines(source, as_gold)
                if lines is not None:
                    return list(lines)
    is_data = any(has_columns(source, [column]) for column in ("text", "context", "sentence"))
    return _labelled_data(path) if is_data or source.head.lstrip().startswith("<") else _key_lines(source)


def _labelled_data(path: Path) -> Iterator[KeyLine]:
    inputs = Inputs([path], Cache.default())
    if inputs.survey.gives_documents:
        raise InputError(f"{path}: this is a corpus, not a key. Score it with `senseweave run`.")
    for record in with_ids([tidied(record) for record in inputs.records()]):
        yield KeyLine(record.word, record.id, record.senses, record.period)


def _table_lines(source: Source, system: str | None) -> Iterator[KeyLine]:
    systems: dict[str, list[Row]] = {}
    for row in read_table(source, ("id", "cluster")):
        systems.setdefault(unescaped(row["system"]), []).append(row)
    if system is None and len(systems) > 1:
        raise SpecError(f"{source.name} holds several systems. Choose one with --system: {first_few(systems, 40)}.")
    if system is not None and system not in systems:
        raise SpecError(f"{source.name}: " + unknown("system", system, filter(None, systems)))
    for row in systems[system] if system is not None else next(iter(systems.values()), []):
        label = unescaped(row.label("sense" if "novelty" in row.cells else "cluster"))
        labels = _parse_labels(row["memberships"].split(), source, row.line) or ({label: 1.0} if label else {})
        novelty = _weight(row["novelty"], source, row.line) if row["novelty"] else None
        yield KeyLine(
            unescaped(row.label("word")), unescaped(row.required("id")), labels, row["period"].lower(), novelty
        )


def _key_lines(source: Source) -> Iterator[KeyLine]:
    rows = [(n, fields) for n, line in enumerate(source.lines(), 1) if (fields := line.partition("!!")[0].split())]
    rows = [(number, fields) for number, fields in rows if not fields[0].startswith("#")]
    # All-words keys have no word column: their first field is never repeated, and some lines have only two.
    has_word = len({fields[0] for _, fields in rows}) < len(rows) or all(len(fields) > 2 for _, fields in rows)
    for number, fields in rows:
        if len(fields) < 2:
            raise source.error(number, f"'{fields[0][:60]}' is not a line of a key, which reads: word id label.")
        word, usage, *labels = fields if has_word else ["", *fields]
        yield KeyLine(word, usage, _parse_labels(labels, source, number))


def _parse_labels(fields: Iterable[str], source: Source, line: int) -> Labels:
    labels: dict[str, float] = {}
    for each in fields:
        weighted = re.fullmatch(r"(.+)/([-+.\d][-+.,\deE]*|NaN|nan)", each)
        label, weight = (weighted[1], _weight(weighted[2], source, line)) if weighted else (each, 1.0)
        labels[label] = weight
    return labels


def _weight(text: str, source: Source, line: int) -> float:
    try:
        weight = float(text.replace(",", "."))
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise source.error(line, f"'{text}' must be a number from 0.")
    return weight
