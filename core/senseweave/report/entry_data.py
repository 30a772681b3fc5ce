"""A word's entry, as the pages take it. All that they show is counted here."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from senseweave.report.line_data import Data, line_text
from senseweave.report.wording import sample_note
from senseweave.senses.saved import SavedUsage, Sense, Subsense, WordSenses, subsense_label

EXAMPLES = 3
PERIOD_EXAMPLES = 2
WORD_FIELDS = {"word", "change", "lacks_entry", "is_provisional", "is_capped", "entries", "branches"}


def entry_data(word: WordSenses, rows: Mapping[str, int]) -> Data:
    """`rows` leads from a line's id to its row."""
    members = defaultdict(list)
    for usage in word.usages:
        members[usage.sense].append(usage)
    periods = periods_of(word)
    return word.model_dump(include=WORD_FIELDS) | {
        "total": word.distinct,
        "discarded": len(word.discarded),
        "repeats": word.occurrences - word.distinct - len(word.discarded),
        "read": usages_read(word),
        "note": sample_note(word),
        "periods": periods,
        "spread": [_spread(word, name) for name in sorted({n for s in word.senses for n in s.spread} - {"period"})],
        "senses": [_sense(word, sense, members[sense.number], rows, periods) for sense in word.senses],
    }


def sense_key(sense: Sense) -> str:
    """A result that has had no decisions has no keys."""
    return sense.key or str(sense.number)


def subsense_key(sense: Sense, subsense: Subsense) -> str:
    return subsense.key or subsense_label(sense.number, subsense.number)


def is_candidate(sense: Sense) -> bool:
    return sense.kind == "sense" and sense.link is not None and sense.link.is_new


def usages_read(word: WordSenses) -> int:
    """How many usages were compared with the dictionary one by one."""
    return (
        sum(usage.novelty is not None for usage in (*word.usages, *word.discarded))
        or word.clustered
        or len(word.usages)
    )


def period_counts(sense: Sense) -> Mapping[str, int]:
    return (sense.link.periods if sense.link else None) or sense.spread.get("period", {})


def periods_of(word: WordSenses) -> list[str]:
    periods = list(dict.fromkeys(period for sense in word.senses for period in period_counts(sense)))
    is_ordered = any(sense.link and sense.link.periods for sense in word.senses)
    return periods if is_ordered else sorted(periods, key=_by_number)


def quoted(usage: SavedUsage) -> Data:
    return {"id": usage.id, "text": line_text(usage), "source": usage.citation, "period": usage.period}


def _sense(
    word: WordSenses, sense: Sense, members: Sequence[SavedUsage], rows: Mapping[str, int], periods: Sequence[str]
) -> Data:
    keys, by_id = {each.number: sense_key(each) for each in word.senses}, {usage.id: usage for usage in members}
    rows_with = defaultdict(list)
    for usage in members:
        for pair in usage.collocations:
            rows_with[pair].append(rows[usage.id])
    best = sorted(members, key=lambda usage: -usage.merit)
    common = {"kind": sense.kind, "colour": sense.colour or sense.number}
    return sense.model_dump(exclude={"typical", "spread", "sketch", "subsenses"}) | {
        **common,
        "key": sense_key(sense),
        "label": str(sense.number),
        "is_candidate": is_candidate(sense),
        "entry": dictionary_sense(sense),
        "gold": Counter(usage.gold for usage in members if usage.gold).most_common(3),
        "examples": list(map(quoted, word.entry_examples(sense, EXAMPLES))),
        "borderline": [
            quoted(by_id[name]) | {"rival": keys.get(by_id[name].rival)} for name in sense.borderline if name in by_id
        ],
        "sketch": [each.model_dump() | {"rows": sorted(rows_with[each.relation, each.word])} for each in sense.sketch],
        "subsenses": [_subsense(word, sense, each) | common for each in sense.subsenses],
        "periods": [
            {
                "count": period_counts(sense).get(period, 0),
                "examples": list(map(quoted, [usage for usage in best if usage.period == period][:PERIOD_EXAMPLES])),
            }
            for period in periods
        ],
    }


def _subsense(word: WordSenses, sense: Sense, subsense: Subsense) -> Data:
    examples = word.entry_examples(sense, EXAMPLES + 1, subsense)
    if not subsense.chosen:
        on_card = {usage.id for usage in word.entry_examples(sense, EXAMPLES)}
        examples = sorted(examples, key=lambda usage: usage.id in on_card)[:1]
    return subsense.model_dump() | {
        "key": subsense_key(sense, subsense),
        "label": subsense_label(sense.number, subsense.number),
        "parent": sense_key(sense),
        "examples": list(map(quoted, examples)),
    }


def dictionary_sense(sense: Sense) -> str:
    """The id of the dictionary's sense that it is, or ''. A verdict overrules the link."""
    if sense.verdict in ("known", "accepted"):
        return sense.verdict_entry
    return sense.link.entry if sense.link and not sense.link.is_new and sense.kind == "sense" else ""


def _spread(word: WordSenses, name: str) -> Data:
    spreads = [sense.spread.get(name, {}) for sense in word.senses]
    values = sorted({value for spread in spreads for value in spread}, key=_by_number)
    return {"name": name, "values": values, "counts": [[spread.get(v, 0) for v in values] for spread in spreads]}


def _by_number(text: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), text.lower())
