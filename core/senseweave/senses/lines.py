"""All the distinct usages of a saved word, and finding them again by their content."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from senseweave.base.errors import InputError
from senseweave.base.fingerprint import digest
from senseweave.senses.rows import REMEDY
from senseweave.senses.saved import SavedUsage, WordSenses, subsense_label
from senseweave.senses.selection import NUMBER, REACH
from senseweave.senses.spread import document_attributes
from senseweave.text.records import Record

QUOTED = 200  # characters on each side
EDGE = 10
FEWEST_SHARED = 20
TOKEN = re.compile(r"[a-z]+|\d+|\S")

Row = Mapping[str, Any]


class Line(NamedTuple):
    """A line of a word's concordance."""

    id: str
    text: str
    start: int
    end: int
    source: str
    period: str
    attributes: Mapping[str, str]
    copies: int = 1
    is_sampled: bool = False
    """Whether the result describes it, with its collocations and its place on the map."""
    sense: str = ""
    """The key of its group. It is empty for a discarded line, and where the word has no senses yet."""
    subsense: str = ""
    state: str = "found"
    """Or `sorted` by teaching, `judged` by the lexicographer, or `discarded`."""
    rival: str = ""
    """The key of the next nearest sense."""


class Quote(NamedTuple):
    """How a decision names a usage. The id only tells equal usages apart, and the text may be left out."""

    key: str
    id: str
    left: str = ""
    target: str = ""
    right: str = ""

    @classmethod
    def of(cls, line: Line) -> "Quote":
        left, right = line.text[: line.start][-QUOTED:], line.text[line.end :][:QUOTED]
        return cls(content_key(line.text, line.start, line.end), line.id, left, line.text[line.start : line.end], right)

    def __str__(self) -> str:
        return " ".join((self.left[-40:] + self.target + self.right[:40]).split()) or self.id


def content_key(text: str, start: int, end: int) -> str:
    """It does not depend on where the usage stands, or on how its lines are wrapped."""
    parts = map(_squeezed, (text[:start], text[start:end], text[end:]))
    return hashlib.blake2b(" ".join(parts).encode(errors="backslashreplace"), digest_size=8).hexdigest()


def _squeezed(text: str) -> str:
    return "".join(text.split())


def basis_of(word: WordSenses) -> str:
    """A digest of how the word's usages were grouped. Senses are named by it and by their labels."""
    usages = [(usage.id, usage.text, usage.sense, usage.subsense) for usage in word.usages]
    return digest(word.word, usages, [sense.size for sense in word.senses])[:12]


def lines_of(records: Sequence[Record]) -> list[Line]:
    columns = document_attributes(records)
    lines = []
    for n, record in enumerate(records):
        title = record.extra.get("title") or ("" if record.document in record.place else record.document)
        source = "; ".join(filter(None, [title, record.extra.get("date"), record.place]))
        attributes = {name: values[n] for name, values in columns.items() if values[n]}
        lines.append(
            Line(record.id, record.text, record.start or 0, record.end or 0, source, record.period, attributes)
        )
    return lines


class FoundLines:
    """A word as it was found, with the usages beyond its sample. Lines are known by their positions in `lines`."""

    def __init__(self, word: WordSenses, rows: Sequence[Row]) -> None:
        self.word, self.basis = word, basis_of(word)
        saved = {usage.id: usage for usage in word.usages}
        repeats = word.repeats or _guessed_repeats(word, rows)
        distinct = [row for row in rows if row["id"] not in repeats]
        self.labels = [_label(row, saved.get(row["id"])) for row in distinct]
        """Such as `2`, or `2b` in a subsense."""
        self.positions = {row["id"]: position for position, row in enumerate(distinct)}
        self._check(saved)
        self.sampled = {self.positions[name]: usage for name, usage in saved.items()}
        self._repeats = [row for row in rows if repeats.get(row["id"]) in self.positions]
        copies = Counter(repeats.values())
        self.records = _records(word, distinct)
        self.lines = [
            line._replace(copies=1 + copies[line.id], is_sampled=line.id in saved) for line in lines_of(self.records)
        ]
        self.positions |= {row["id"]: self.positions[repeats[row["id"]]] for row in self._repeats}

    @cached_property
    def keys(self) -> list[str]:
        return [content_key(line.text, line.start, line.end) for line in self.lines]

    def find(self, quote: Quote) -> list[int]:
        """The lines that a quote names. A repeat leads to the line that stands for it."""
        equal = self._by_key.get(quote.key, [])
        if (named := self.positions.get(quote.id)) in equal:
            return [named]
        return equal or self._recut(quote)

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for position, key in enumerate(self.keys):
            found[key].append(position)
        for row in self._repeats:
            found.setdefault(content_key(row["text"], row["start"] or 0, row["end"] or 0), [self.positions[row["id"]]])
        return found

    def _recut(self, quote: Quote) -> list[int]:
        """The one line with the same wording, but more or less of it, as when sentences are split differently."""
        if not quote.target:
            return []
        left, target, right = map(_squeezed, quote[2:])
        found = []
        for position in {position for edge in _edges(left, target, right) for position in self._by_edge.get(edge, ())}:
            own_left, _, own_right = map(_squeezed, Quote.of(self.lines[position])[2:])
            (short_left, long_left), (short_right, long_right) = (
                sorted(pair, key=len) for pair in ((left, own_left), (right, own_right))
            )
            is_alike = long_left.endswith(short_left) and long_right.startswith(short_right)
            if is_alike and len(short_left + short_right) >= FEWEST_SHARED:
                found.append(position)
        return found if len(found) == 1 else []

    @cached_property
    def _by_edge(self) -> dict[tuple[str, str, str], list[int]]:
        found = defaultdict(list)
        for position, line in enumerate(self.lines):
            for edge in _edges(*map(_squeezed, Quote.of(line)[2:])):
                found[edge].append(position)
        return found

    def _check(self, saved: Mapping[str, SavedUsage]) -> None:
        numbers = {str(sense.number) for sense in self.word.senses}
        is_whole = (
            len(self.positions) == len(self.labels) == self.word.distinct and saved.keys() <= self.positions.keys()
        )
        if not is_whole or set(map(top_label, self.labels)) != numbers:
            raise InputError(f"the assignments of '{self.word.word}' do not match its saved senses. {REMEDY}")


def top_label(label: str) -> str:
    return label if label[-1].isdigit() else label[:-1]


def rows_of_saved(word: WordSenses) -> list[Row]:
    """For a result that has lost its table of assignments."""
    return [
        {"id": usage.id, "cluster": usage.sense, "start": usage.start, "end": usage.end, "text": usage.text}
        | {"source": usage.citation, "period": usage.period, **usage.attributes}
        for usage in word.usages
    ]


def _edges(left: str, target: str, right: str) -> list[tuple[str, str, str]]:
    return [(left[-EDGE:], target, ""), ("", target, right[:EDGE])]


def _label(row: Row, usage: SavedUsage | None) -> str:
    if usage:
        return subsense_label(usage.sense, usage.subsense) or str(usage.sense)
    label = row.get("subsense") or ""
    return label if label[:-1] == str(row["cluster"]) else str(row["cluster"])


def _records(word: WordSenses, rows: Sequence[Row]) -> list[Record]:
    """Of the input's other columns, those that cite a usage or that the senses are spread over."""
    wanted = {"title", "date", *(name for sense in word.senses for name in sense.spread)} - {"period"}
    columns = {name: f"input_{name}" if f"input_{name}" in rows[0] else name for name in wanted}
    return [
        Record(
            word.word,
            row["text"],
            row.get("source", ""),
            row["id"],
            row["start"],
            row["end"],
            period=row.get("period", ""),
            translation=row.get("translation", ""),
            document=row.get("document", ""),
            lookup=word.lookup,
            extra={name: row[column] for name, column in columns.items() if row.get(column)},
        )
        for row in rows
    ]


def _guessed_repeats(word: WordSenses, rows: Sequence[Row]) -> dict[str, str]:
    """Before version 3, a result did not say what each repeat repeats, and one of `novel` not even which they were."""
    if len(rows) <= word.distinct:
        return {}
    copies = {usage.id: usage.copies for usage in word.usages}
    wordings = {row["id"]: _wording(row) for row in rows}
    originals: dict[object, str] = {}
    for row in sorted(rows, key=lambda row: (-copies.get(row["id"], 0), row.get("how") == "repeat")):
        for likeness in (wordings[row["id"]], row["cluster"]):
            if row.get("how") != "repeat":
                originals.setdefault(likeness, row["id"])
    standing = {*copies, *originals.values()}
    surplus = Counter(row["cluster"] for row in rows) - Counter({sense.number: sense.size for sense in word.senses})
    repeats: dict[str, str] = {}
    for row in sorted(rows, key=lambda row: (row.get("how") != "repeat", row["id"] in standing)):
        if surplus[row["cluster"]] > 0 and row["id"] not in copies:
            surplus[row["cluster"]] -= 1
            repeats[row["id"]] = originals.get(wordings[row["id"]], str(row["id"]))
    # Where the wording shows no original, the most copied usage of the group is taken.
    clusters = {row["id"]: row["cluster"] for row in rows}
    return {name: originals.get(clusters[name], "") if each in repeats else each for name, each in repeats.items()}


def _wording(row: Row) -> tuple[object, ...]:
    """Roughly what makes usages copies of each other."""
    parts = row["text"][: row["start"]], row["text"][row["end"] :]
    left, right = (TOKEN.findall(NUMBER.sub("0", part.lower())) for part in parts)
    return row["cluster"], row.get("period", ""), *left[-REACH:], "", *right[:REACH]
