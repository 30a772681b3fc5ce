"""The attributes of documents, such as genre or year, and how a word's groups are spread over them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from senseweave.text.records import Record

MOST_VALUES = 30
FEW_VALUES = 12
OTHER = "(other)"
YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d")

Spread = dict[str, dict[str, int]]


def document_attributes(records: Sequence[Record]) -> dict[str, list[str]]:
    """Each record's value, or '', for every attribute that divides the records without naming each document."""
    names = {name for record in records for name in record.extra} - {"title"}
    columns = {name: [record.extra.get(name, "") for record in records] for name in names}
    if any(record.period for record in records):
        columns["period"] = [record.period for record in records]
    if "date" in columns and "year" not in columns:
        years = {date: _year(date) for date in set(columns["date"])}
        if any(years.values()):
            columns["year"] = [years[date] for date in columns.pop("date")]
    documents = len({record.document or record.text for record in records})
    found = {}
    for name, values in sorted(columns.items()):
        counts = Counter(values)
        if 1 < len(counts) <= max(FEW_VALUES, documents // 2):
            kept = {"", *sorted(counts, key=lambda value: (-counts[value], value))[:MOST_VALUES]}
            found[name] = [value if value in kept else OTHER for value in values]
    return found


def spreads(attributes: Mapping[str, Sequence[str]], labels: Sequence[int], groups: int) -> list[Spread]:
    """For each group, how many of its usages have each value of each attribute."""
    found: list[Spread] = [{} for _ in range(groups)]
    for name, values in attributes.items():
        for (label, value), count in sorted(Counter(zip(labels, values, strict=True)).items()):
            if value:
                found[label].setdefault(name, {})[value] = count
    return found


def _year(date: str) -> str:
    match = YEAR.search(date)
    return match[0] if match else ""
