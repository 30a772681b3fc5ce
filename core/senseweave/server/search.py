"""Finding whole words among a concordance's lines, as they are spelt or by their lemmas."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.report.line_data import LISTED_CHARACTERS, line_text
from senseweave.senses.lines import Line
from senseweave.text.analyzer import analyzer_for
from senseweave.text.tokens import Form, search_key
from senseweave.text.usage import Usage

QUOTES = '"“”「」'
GRAMMATICAL = frozenset({"ADP", "AUX", "CCONJ", "DET", "PUNCT", "SCONJ"})


class LineIndex:
    """The tokens of all the lines, end to end. Offsets count in a line as it is listed, with any leading ellipsis."""

    def __init__(self, lines: Sequence[Line], usages: Sequence[Usage]) -> None:
        self._lines, self._analyzer = lines, analyzer_for(usages[0].language)
        forms: list[Form] = []
        starts: list[Ints] = [np.zeros(0, dtype=np.int32)]
        shifts = [0]
        for line, usage in zip(lines, usages, strict=True):
            left, right = min(line.start, LISTED_CHARACTERS), min(len(line.text) - line.end, LISTED_CHARACTERS)
            first, stop = usage.analyzed.starts.searchsorted((usage.start - left, usage.end + right)).tolist()
            forms += usage.analyzed.forms[first:stop]
            starts.append(usage.analyzed.starts[first:stop])
            shifts.append(left + (line.start > left) - usage.start)
        numbers = {form: number for number, form in enumerate(set(forms))}
        counts = list(map(len, starts))
        self._forms = np.fromiter(map(numbers.__getitem__, forms), np.int32, len(forms))
        self._rows = np.repeat(np.arange(-1, len(lines), dtype=np.int32), counts)
        self._starts = np.concatenate(starts) + np.repeat(np.array(shifts, dtype=np.int32), counts)
        self._ends = self._starts + np.array([len(form.surface) for form in numbers], dtype=np.int32)[self._forms]
        self._is_lexical = np.array([form.pos not in GRAMMATICAL for form in numbers], dtype=bool)[self._forms]
        self._by_spelling: dict[str, list[int]] = defaultdict(list)
        self._by_any_form: dict[str, list[int]] = defaultdict(list)
        for form, number in numbers.items():
            self._by_spelling[search_key(form.surface)].append(number)
            for key in {search_key(form.surface), search_key(form.base), search_key(form.lemma)}:
                self._by_any_form[key].append(number)

    def find(self, query: str) -> dict[int, list[tuple[int, int]]]:
        """The spans of the hits, by row. A query may be several words, and in quotes it is matched only as spelt."""
        wanted = " ".join(search_key(query).split())
        is_quoted = len(wanted) > 2 and wanted[0] in QUOTES and wanted[-1] in QUOTES
        firsts, lasts = self._matches(wanted[1:-1].strip() if is_quoted else wanted, is_quoted)
        is_whole = np.ones(len(firsts), dtype=bool)
        for hit in np.flatnonzero((firsts == lasts) & self._in_compound[firsts]):
            is_whole[hit] = not self._is_in_longer_word(firsts[hit])
        firsts, lasts = firsts[is_whole], lasts[is_whole]
        found: dict[int, list[tuple[int, int]]] = {}
        for row, start, end in zip(
            self._rows[firsts].tolist(), self._starts[firsts].tolist(), self._ends[lasts].tolist(), strict=True
        ):
            spans = found.setdefault(row, [])
            if not spans or spans[-1][1] <= start:
                spans.append((start, end))
        return found

    @cached_property
    def _in_compound(self) -> Any:
        """Whether each token is a word or an affix that touches another. Only such are worth a closer look."""
        touches = self._is_lexical[:-1] & self._is_lexical[1:] & (self._ends[:-1] == self._starts[1:])
        return np.append(touches, False) | np.append(False, touches)

    def _is_in_longer_word(self, token: int) -> bool:
        """As 手 is in 運転手."""
        text = "".join(line_text(self._lines[self._rows[token]]))
        return bool(self._analyzer.longer_word(text, int(self._starts[token]), int(self._ends[token])))

    def _matches(self, wanted: str, as_spelt: bool) -> tuple[Ints, Ints]:
        """The first and last tokens of each run whose forms, one after another, spell the query."""
        keys = self._by_spelling if as_spelt else self._by_any_form
        # For each number of characters that have been spelt: the runs that spell them, as first and last tokens.
        runs: dict[int, list[Ints]] = defaultdict(list)
        for done in range(len(wanted)):
            if done and not runs[done]:
                continue
            begin = done + (wanted[done] == " ")
            longer = self._extended(np.unique(np.hstack(runs[done]), axis=1), begin > done) if done else None
            for end in range(begin + 1, len(wanted) + 1):
                if not (numbers := keys.get(wanted[begin:end])):
                    continue
                if longer is None:
                    runs[end].append(np.tile(np.flatnonzero(np.isin(self._forms, numbers)), (2, 1)))
                else:
                    runs[end].append(longer[:, np.isin(self._forms[longer[1]], numbers)])
        whole = np.hstack([np.zeros((2, 0), dtype=int), *runs[len(wanted)]])
        firsts, lasts = whole[:, np.argsort(whole[0], kind="stable")]
        return firsts, lasts

    def _extended(self, runs: Ints, has_space: bool) -> Ints:
        """Each run with its next token. Without a space in the query there is none in the line: `apart`, `a part`."""
        firsts, lasts = runs[:, runs[1] + 1 < len(self._forms)]
        is_next = self._rows[lasts + 1] == self._rows[lasts]
        if not has_space:
            is_next &= self._starts[lasts + 1] == self._ends[lasts]
        return np.stack([firsts[is_next], lasts[is_next] + 1])
