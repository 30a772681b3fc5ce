"""The senses, rows and tables of a result after its decisions."""

from collections.abc import Iterator, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from senseweave.base.files.output import carried, table_text
from senseweave.report.sense_table import for_excel
from senseweave.senses.arrangement import STATES
from senseweave.senses.decisions import Ledger, Step
from senseweave.senses.edits import Undecided
from senseweave.senses.revised import Revised
from senseweave.senses.rows import DerivedRows, Rows
from senseweave.senses.saved import SavedResult, WordSenses, subsense_label
from senseweave.studies.novelty import tables
from senseweave.studies.novelty.linking import fresh_id
from senseweave.tasks.relinking import relinked

HISTORY_FILE = "decisions.csv"
_decided_words: WeakKeyDictionary[Revised, WordSenses] = WeakKeyDictionary()


def decided_word(revised: Revised) -> WordSenses:
    if revised not in _decided_words:
        _decided_words[revised] = relinked(revised)
    return _decided_words[revised]


def decided_result(undecided: Undecided, ledger: Ledger) -> SavedResult:
    revised = undecided.all_revised(ledger)
    words = [decided_word(revised[word.word]) if word.word in revised else word for word in undecided.saved.words]
    return undecided.saved.model_copy(update={"words": words})


def decided_rows(undecided: Undecided, ledger: Ledger) -> Rows:
    revised = undecided.all_revised(ledger)
    if not revised:
        return undecided.rows
    columns = undecided.rows.columns
    place = columns.index("target") if "target" in columns else len(columns)
    own = list(dict.fromkeys([*columns[:place], "subsense", "decided"]))
    # An input's column may have a name that only now is taken.
    renamed = carried({name: name for name in columns[place:]}, own)

    def rows() -> Iterator[dict[str, Any]]:
        cells = {word: _Cells(each) for word, each in revised.items()}
        for row in undecided.rows:
            found = dict.fromkeys(own, "") | {name: row.get(name, "") for name in columns[:place]}
            after = cells[row["word"]].after(found) if row["word"] in cells else found
            yield after | {name: row.get(former, "") for name, former in renamed.items()}

    return DerivedRows([*own, *renamed], rows)


class _Cells:
    def __init__(self, revised: Revised) -> None:
        self._revised = revised
        self._senses = {sense.number: sense for sense in decided_word(revised).senses}
        self._group_novelty = {each.number: each.link.novelty for each in revised.found.word.senses if each.link}
        self._are_as_found = not revised.is_regrouped and all(n == each.colour for n, each in self._senses.items())

    def after(self, row: Mapping[str, Any]) -> dict[str, Any]:
        line = self._revised.found.positions[row["id"]]
        (number, subsense), state = self._revised.place_of(line), self._revised.arrangement.states[line]
        cells: dict[str, Any] = {"cluster": number, "subsense": subsense_label(number, subsense)}
        cells["decided"] = STATES[state] if state else ""
        sense = self._senses.get(number)
        if "memberships" in row and not self._are_as_found:  # whose grades were for other clusters
            cells["memberships"] = ""
        if "kind" in row and sense and (state or sense.is_edited or row["kind"] == "unclear"):
            cells["kind"] = sense.kind
        if "novelty" in row:
            link = sense.link if sense else None
            cells["sense"] = link.entry if link else fresh_id(number) if sense else ""
            if link and self._group_novelty.get(row["cluster"]) == float(row["novelty"] or "nan"):  # it has none itself
                cells["novelty"] = link.novelty
        return {**row, **cells}


def candidates(result: SavedResult) -> list[dict[str, Any]]:
    """With the lexicographer's verdicts."""
    senses = {(word.word, sense.number): sense for word in result.words for sense in word.senses}
    rows = tables.candidate_rows(result)
    for row in rows:
        sense = senses.get((row["word"], row["cluster"]))
        row |= {"verdict": sense.verdict if sense else "", "verdict_entry": sense.verdict_entry if sense else ""}
    return rows


def candidates_csv(result: SavedResult) -> str:
    return table_text(candidates(result), columns=(*tables.CANDIDATE_COLUMNS, "verdict", "verdict_entry"))


def novelty_tables(result: SavedResult) -> dict[str, str]:
    """Empty for a result of `induce`."""
    found = {"candidates.csv": candidates_csv(result)} if result.is_of_novel else {}
    if any(sense.link and sense.link.periods for word in result.words for sense in word.senses):
        found["changes.csv"] = table_text(tables.change_rows(result))
        found["shares.csv"] = table_text(tables.share_rows(result))
    return found


def history_table(steps: list[Step]) -> str:
    rows = [
        {"step": step.id, "word": step.word, "time": step.time, "action": step.action, "summary": step.summary}
        | {"status": "undone" if step.is_undone else "lapsed" if step.problem else "applied", "problem": step.problem}
        for step in steps
    ]
    return for_excel(table_text(rows))
