"""The list of a result's words, and what `novel` found in all of them. No list is cut short."""

from collections.abc import Sequence

from senseweave.report.entry_data import (
    dictionary_sense,
    is_candidate,
    period_counts,
    periods_of,
    quoted,
    sense_key,
    usages_read,
)
from senseweave.report.line_data import Data
from senseweave.senses.saved import Link, SavedResult, Sense, WordSenses

NOT_SENSES = ("phrase", "name", "spelling", "other-pos")


def overview_data(result: SavedResult | None) -> Data:
    words = result.words if result else []
    return {"words": list(map(_listed, words)), "findings": _findings(words) if result and result.is_of_novel else None}


def _listed(word: WordSenses) -> Data:
    candidates = list(filter(is_candidate, word.senses))
    return {
        "word": word.word,
        "senses": len(word.proper_senses),
        "candidates": len(candidates),
        "unjudged": sum(not sense.verdict for sense in candidates),
        "lacks_entry": word.lacks_entry,
    }


def _findings(words: Sequence[WordSenses]) -> Data:
    groups = [_group(word, sense) for word in words for sense in word.senses if _is_reported(sense)]
    senses = [group for group in groups if group["kind"] == "sense"]
    linked = [group for group in senses if not group["is_new"] and group["nearest"]]
    changed = [{"word": word.word, "change": word.change} for word in words if word.change is not None]
    return {
        "read": {"words": len(words), "usages": sum(map(usages_read, words))},
        "candidates": sorted((group for group in senses if group["is_new"]), key=lambda group: -group["novelty"]),
        "weakest": sorted(linked, key=_sureness),
        "lost": [group for group in senses if group["change"] == "lost"],
        "apart": sorted((group for group in groups if group["kind"] != "sense"), key=lambda group: -group["size"]),
        "missing": [
            {"word": word.word, "size": word.distinct, "names": [sense.name for sense in word.proper_senses]}
            for word in sorted(words, key=lambda word: -word.distinct)
            if word.lacks_entry
        ],
        "unseen": [
            {"word": word.word, "entry": entry.model_dump(exclude={"examples"}), "read": usages_read(word)}
            for word in words
            for entry in word.entries
            if entry.fitting == 0 and entry.id not in map(dictionary_sense, word.senses)
        ],
        "changes": sorted(changed, key=lambda each: -(each["change"] or 0)),
        "entries": [(word.word, [{"id": each.id, "gloss": each.gloss} for each in word.entries]) for word in words],
    }


def _is_reported(sense: Sense) -> bool:
    return sense.kind in NOT_SENSES or (sense.kind == "sense" and sense.link is not None)


def _sureness(group: Data) -> float:
    """Older results have only the novelty."""
    return float(1 - group["novelty"] if group["confidence"] is None else group["confidence"])


def _group(word: WordSenses, sense: Sense) -> Data:
    link = sense.link or Link(entry="", is_new=False, novelty=0)
    nearest = next((entry for entry in word.entries if entry.id == link.nearest), None)
    totals = {period: sum(period_counts(each).get(period, 0) for each in word.senses) for period in periods_of(word)}
    shares = [(period, period_counts(sense).get(period, 0) / total) for period, total in totals.items() if total]
    return {
        "word": word.word,
        "key": sense_key(sense),
        **sense.model_dump(include={"name", "size", "kind", "verdict", "verdict_entry"}),
        **link.model_dump(include={"is_new", "novelty", "confidence", "change", "own_entry"}),
        "nearest": nearest and nearest.model_dump(exclude={"examples"}),
        "shares": shares if len(shares) > 1 else [],
        "examples": list(map(quoted, word.entry_examples(sense, 2 if link.is_new else 1))),
    }
