"""report.html: the read-only copy of a result's senses, with the lines that the result describes."""

from senseweave.report.entry_data import entry_data, sense_key, subsense_key
from senseweave.report.line_data import Data, lines_data, places_data
from senseweave.report.overview_data import overview_data
from senseweave.report.page import render_page
from senseweave.report.terminal import first_characters, last_characters
from senseweave.senses.lines import Line
from senseweave.senses.saved import SavedResult, WordSenses

SURROUNDING_CHARACTERS = 120
MANY_LINES = 10_000
"""A report of more lines has less around each, so that it can still be sent."""


def senses_page(result: SavedResult) -> str:
    reach = SURROUNDING_CHARACTERS // (4 if sum(len(word.usages) for word in result.words) > MANY_LINES else 1)
    words = [_word(word, reach) for word in result.words]
    data = {"id": result.id, "overview": overview_data(result), "words": words}
    return render_page("senses", "Senses", result.language, data)


def _word(word: WordSenses, reach: int) -> Data:
    lines = _saved_lines(word)
    around = [(last_characters(usage.before, reach), first_characters(usage.after, reach)) for usage in word.usages]
    return {
        "name": word.word,
        "entry": entry_data(word, {line.id: row for row, line in enumerate(lines)}),
        "lines": lines_data(lines) | {"around": around},
        "places": places_data(word, lines),
    }


def _saved_lines(word: WordSenses) -> list[Line]:
    keys = {sense.number: sense_key(sense) for sense in word.senses}
    finer = {(each.number, sub.number): subsense_key(each, sub) for each in word.senses for sub in each.subsenses}
    return [
        Line(
            *(usage.id, usage.text, usage.start, usage.end, usage.citation, usage.period, usage.attributes),
            is_sampled=usage.is_described,
            sense=keys[usage.sense],
            subsense=finer.get((usage.sense, usage.subsense), ""),
            rival=keys.get(usage.rival, ""),
        )
        for usage in word.usages
    ]
