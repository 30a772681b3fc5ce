"""What the page reads. The lines of the latest words are kept, with their index."""

import itertools
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

from senseweave.base.errors import SpecError
from senseweave.report.entry_data import entry_data
from senseweave.report.line_data import Data, lines_data, places_data
from senseweave.report.overview_data import overview_data
from senseweave.report.page import snippet
from senseweave.senses.lines import Line
from senseweave.senses.saved import WordSenses
from senseweave.server.search import LineIndex
from senseweave.tasks.workbench import Workbench
from senseweave.text.usage import Usage

UNEDITED = attrgetter("id", "text", "start", "end", "source", "period")
KEPT_WORDS = 4
SURROUNDING_CHARACTERS = 5000


class Listing:
    """A word's lines without their senses, which edits leave as they are. The page keeps them by their digest."""

    def __init__(self, lines: Sequence[Line], digest: str, usages: Callable[[], Sequence[Usage]]) -> None:
        self.lines, self.digest, self._usages = lines, digest, usages

    @cached_property
    def rows(self) -> dict[str, int]:
        return {line.id: row for row, line in enumerate(self.lines)}

    @cached_property
    def index(self) -> LineIndex:
        return LineIndex(self.lines, self._usages())


class Reading:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._listings: dict[tuple[str, str], Listing] = {}
        self._latest: tuple[Sequence[Line], Listing] | None = None
        self._keeping = threading.Lock()

    def overview(self) -> Data:
        revision = self._bench.revision
        return {"revision": revision, **overview_data(self._bench.result().saved if self._bench.words() else None)}

    def word(self, word: str) -> Data:
        senses, lines, listing = self._current(word)
        entry = entry_data(senses, listing.rows) if senses else None
        return {"entry": entry, "places": places_data(senses, lines), "digest": listing.digest}

    def lines(self, word: str) -> Data:
        *_, listing = self._current(word)
        return lines_data(listing.lines) | {"digest": listing.digest}

    def search(self, word: str, query: str) -> Data:
        *_, listing = self._current(word)
        return {"hits": list(listing.index.find(query).items()), "digest": listing.digest}

    def surroundings(self, word: str, line: str) -> Data:
        senses, _, listing = self._current(word)
        if line not in listing.rows:
            raise SpecError(f"'{word}' has no line with the id {line}.")
        own = listing.lines[listing.rows[line]]
        is_placed = senses and not (senses.is_provisional and self._bench.has_corpus and not own.is_sampled)
        before, _, after = self._bench.context(word, line) if is_placed else self._bench.concordance(word).context(line)
        return {"before": before, "text": snippet(own.text, own.start, own.end, SURROUNDING_CHARACTERS), "after": after}

    def history(self, word: str | None) -> list[dict[str, Any]]:
        return [step._asdict() for step in self._bench.history(word)]

    def _current(self, word: str) -> tuple[WordSenses | None, Sequence[Line], Listing]:
        bench = self._bench
        senses, placed = self._senses(word)
        if senses and not (senses.is_provisional and bench.has_corpus):
            return senses, placed, self._listing(word, placed, lambda: bench.analyzed(word))
        # The first senses place only a few lines, and the concordance must not shrink to those.
        whole, by_id = bench.concordance(word), {line.id: line for line in placed}
        if not placed:
            return senses, whole.lines, self._listing(word, whole.lines, lambda: whole.usages)
        lines = [_placed_as(line, by_id.pop(line.id, None)) for line in whole.lines]
        lacking = [row for row, line in enumerate(placed) if line.id in by_id]
        lines += by_id.values()

        def usages() -> Sequence[Usage]:
            own = bench.analyzed(word) if lacking else []
            return [*whole.usages, *(own[row] for row in lacking)]

        return senses, lines, self._listing(word, lines, usages)

    def _senses(self, word: str) -> tuple[WordSenses | None, Sequence[Line]]:
        """Both from one revision, though another tab or process may be writing."""
        while True:
            revision = self._bench.revision
            found = (self._bench[word], self._bench.lines(word)) if word in self._bench.words() else (None, [])
            if revision == self._bench.revision:
                return found

    def _listing(self, word: str, lines: Sequence[Line], usages: Callable[[], Sequence[Usage]]) -> Listing:
        if (latest := self._latest) and latest[0] is lines:
            return latest[1]
        attributes = itertools.chain.from_iterable(line.attributes.values() for line in lines)
        digest = str(hash((word, tuple(map(hash, map(UNEDITED, lines))), tuple(attributes))))
        with self._keeping:
            listing = self._listings.pop((word, digest), None) or Listing(lines, digest, usages)
            self._listings = dict(list(self._listings.items())[1 - KEPT_WORDS :]) | {(word, digest): listing}
            self._latest = lines, listing
        return listing


def _placed_as(line: Line, placed: Line | None) -> Line:
    return placed._replace(attributes=line.attributes) if placed else line
