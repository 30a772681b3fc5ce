"""Keys: the labels of each usage, read from key files, result tables or labelled data, and written."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from senseweave.arrays import Floats
from senseweave.cache import Cache
from senseweave.data.dataset import with_ids
from senseweave.data.from_table import tidied
from senseweave.data.inputs import Inputs
from senseweave.errors import InputError, SpecError, first_few, unknown
from senseweave.feedback import log
from senseweave.files.markup import attributes, has_element, xml_events
from senseweave.files.output import unescaped, write_folder
from senseweave.files.sources import Source, single_source
from senseweave.files.tables import Row, has_columns, read_table
from senseweave.runtime import StrPath
from senseweave.scoring.answers import Answers, Labelling

Labels = Mapping[str, float]
# The columns of an id and of a label. A system's own answers come before any gold that its file repeats.
SYSTEM_COLUMNS = (("id", "cluster"), ("context_id", "predict_sense_id"), ("usage_id", "sense_id"))
GOLD_COLUMNS = (("id", "cluster"), ("usage_id", "sense_id"))


class Line(NamedTuple):
    word: str
    id: str
    labels: Labels
    period: str = ""
    novelty: float | None = None


@dataclass(frozen=True)
class Key:
    path: Path
    labels: Mapping[str, Mapping[str, Labels]]
    """{word: {usage id: {label: weight}}}. The word is '' where the file names none."""
    periods: Mapping[tuple[str, str], str] = field(default_factory=dict)
    novelty: Mapping[tuple[str, str], float] = field(default_factory=dict)

    def answer(self, word: str, usage: str) -> Labels:
        """Empty if there is none. An id that the key uses once is found under any name for its word."""
        for spelling in (usage, _unspaced(usage)):
            for name in (word, _unspaced(word)):
                if spelling in self.labels.get(name, ()):
                    return self.labels[name][spelling]
        return {} if word in self.labels else self._by_id.get(usage, {})

    def beside(self, system: "Key") -> dict[str, Answers]:
        """This gold key with a system's answers, word by word."""
        return {
            word: Answers(Labelling.of(list(usages.values())), Labelling.of([system.answer(word, u) for u in usages]))
            for word, usages in self.labels.items()
        }

    def first_labels(self) -> "Key":
        firsts = {w: {u: {next(iter(each)): 1.0} for u, each in usages.items()} for w, usages in self.labels.items()}
        return replace(self, labels=firsts)

    def of_period(self, period: str) -> "Key":
        if not self.periods:
            raise InputError(f"{self.path}: this protocol needs gold with a 'period' column, holding old and new.")
        kept = {
            w: {u: each for u, each in usages.items() if self.periods.get((w, u)) == period}
            for w, usages in self.labels.items()
        }
        return replace(self, labels={word: usages for word, usages in kept.items() if usages})

    def __len__(self) -> int:
        return sum(map(len, self.labels.values()))

    @cached_property
    def _by_id(self) -> dict[str, Labels]:
        uses = Counter(usage for usages in self.labels.values() for usage in usages)
        return {usage: each for usages in self.labels.values() for usage, each in usages.items() if uses[usage] == 1}


def read_key(path: StrPath, system: str | None = None, as_gold: bool = False) -> Key:
    """Read a key file, an `assignments.tsv`, or labelled data. `system` picks one of several in the file."""
    labels: dict[str, dict[str, Labels]] = {}
    periods: dict[tuple[str, str], str] = {}
    novelty: dict[tuple[str, str], float] = {}
    unlabelled = repeated = 0
    for line in _lines(Path(path), system, as_gold):
        if not line.labels:
            unlabelled += 1
        elif line.id in labels.setdefault(line.word, {}):
            repeated += 1
        else:
            labels[line.word][line.id] = line.labels
            periods |= {(line.word, line.id): line.period} if line.period else {}
            novelty |= {(line.word, line.id): line.novelty} if line.novelty is not None else {}
    if not labels:
        raise InputError(f"{path}: no usage here has a label. A key's lines read: word id label.")
    for count, what in ((unlabelled, "have no label"), (repeated, "repeat an earlier id")):
        if count:
            log.warning("%s: left out %s lines that %s.", path, f"{count:,}", what)
    return Key(Path(path), labels, periods, novelty)


def write_key(key: Key, path: StrPath, overwrite: bool = False) -> None:
    """Write SemEval's format. White space inside a word, id or label becomes an underscore."""
    lines = [
        " ".join(filter(None, [_unspaced(word), _unspaced(usage), format_labels(labels)])) + "\n"
        for word, usages in key.labels.items()
        for usage, labels in usages.items()
    ]
    write_folder(Path(path).parent, {Path(path).name: "".join(lines)}, overwrite)


def format_labels(labels: Labels) -> str:
    if list(labels.values()) == [1] and "/" not in next(iter(labels)):
        return _unspaced(next(iter(labels)))
    return " ".join(f"{_unspaced(label)}/{weight:.12g}" for label, weight in labels.items())


def graded_cell(memberships: Floats | None, usage: int) -> dict[str, str]:
    """A usage's cell in the `memberships` column, strongest cluster first, or nothing for hard clusters."""
    if memberships is None:
        return {}
    weights = sorted(enumerate(memberships[usage].tolist(), 1), key=lambda pair: -pair[1])
    return {"memberships": " ".join(f"{n}/{x:.4g}" for n, x in weights if x > 1e-4 * weights[0][1])}


def _unspaced(text: str) -> str:
    return "_".join(text.split())


def _lines(path: Path, system: str | None, as_gold: bool) -> Iterable[Line]:
    if path.is_dir():
        return _labelled_data(path)
    source = single_source(path)
    if not (as_gold and has_columns(source, ("word", "text", "sense"))):
        for columns in GOLD_COLUMNS if as_gold else SYSTEM_COLUMNS:
            if has_columns(source, columns):
                return _table_lines(source, *columns, system)
    if has_element(source, "instance", "sense") and not has_element(source, "context"):
        return _fragment_lines(source)
    is_data = any(has_columns(source, [column]) for column in ("text", "context", "sentence"))
    return _labelled_data(path) if is_data or source.head.lstrip().startswith("<") else _key_lines(source)


def _labelled_data(path: Path) -> Iterator[Line]:
    inputs = Inputs([path], Cache.default())
    if inputs.survey.gives_documents:
        raise InputError(f"{path}: this is a corpus, not a key. Score it with `senseweave run`.")
    for record in with_ids([tidied(record) for record in inputs.records()]):
        yield Line(record.word, record.id, record.senses, record.period)


def _table_lines(source: Source, id_column: str, label_column: str, system: str | None) -> Iterator[Line]:
    systems: dict[str, list[Row]] = {}
    for row in read_table(source, (id_column, label_column)):
        systems.setdefault(unescaped(row["system"]), []).append(row)
    if system is None and len(systems) > 1:
        raise SpecError(f"{source.name} holds several systems. Choose one with --system: {first_few(systems, 40)}.")
    if system is not None and system not in systems:
        raise SpecError(f"{source.name}: " + unknown("system", system, filter(None, systems)))
    for row in systems[system] if system is not None else next(iter(systems.values()), []):
        label = unescaped(row.label("sense" if "novelty" in row.cells else label_column))
        labels = _parse_labels(row["memberships"].split(), source, row.line) or ({label: 1.0} if label else {})
        novelty = _weight(row["novelty"], source, row.line) if row["novelty"] else None
        yield Line(
            unescaped(row.label("word")), unescaped(row.required(id_column)), labels, row["period"].lower(), novelty
        )


def _fragment_lines(source: Source) -> list[Line]:
    """Senseval-2's key: <instance id=/> followed by its <sense id=/> elements."""
    answers: list[tuple[str, dict[str, float]]] = []
    for event, element in xml_events(source):
        if event == "start" and element.tag == "instance":
            answers.append((attributes(source, element, "id")[0], {}))
        elif event == "start" and element.tag == "sense" and answers and element.get("id", "U") != "U":
            answers[-1][1][element.get("id")] = 1.0
    return [Line("", usage, labels) for usage, labels in answers]


def _key_lines(source: Source) -> Iterator[Line]:
    rows = [(n, fields) for n, line in enumerate(source.lines(), 1) if (fields := line.partition("!!")[0].split())]
    rows = [(number, fields) for number, fields in rows if not fields[0].startswith("#")]
    # All-words keys have no word column: their first field is never repeated, and some lines have only two.
    has_word = len({fields[0] for _, fields in rows}) < len(rows) or all(len(fields) > 2 for _, fields in rows)
    for number, fields in rows:
        if len(fields) < 2:
            raise source.error(number, f"'{fields[0][:60]}' is not a line of a key, which reads: word id label.")
        word, usage, *labels = fields if has_word else ["", *fields]
        yield Line(word, usage, _parse_labels(labels, source, number))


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
