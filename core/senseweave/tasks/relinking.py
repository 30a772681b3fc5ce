"""What `novel` says of a word's senses, brought into line with decisions."""

from collections.abc import Sequence

import numpy as np

from senseweave.senses.revised import Revised
from senseweave.senses.saved import Link, Sense, WordSenses
from senseweave.studies.novelty.linking import fresh_id
from senseweave.studies.novelty.periods import counted_links, share_distance


def relinked(revised: Revised) -> WordSenses:
    word, found = revised.word, [sense.link for sense in revised.found.word.senses if sense.link]
    if not found:
        return word
    links: Sequence[Link | None]
    change = word.change
    if found[0].periods:
        links, change = _across_periods(revised, found)
    else:
        links = [
            _pooled(word, sense, revised.origins(group)) if sense.is_edited else sense.link
            for group, sense in zip(revised.groups, word.senses, strict=True)
        ]
    senses = [
        sense.model_copy(update={"link": link and link.model_copy(update={"entry": _entry(word, sense, link)})})
        for sense, link in zip(word.senses, links, strict=True)
    ]
    return word.model_copy(update={"senses": senses, "change": change})


def _across_periods(revised: Revised, found: Sequence[Link]) -> tuple[list[Link], float | None]:
    """Change is how far the shares have moved, times a factor that no decision alters. At 0 it hides that factor."""
    periods = list(found[0].periods)
    own = np.array([line.period for line in revised.found.lines])
    counts = np.array([[(own[revised.members[group]] == each).sum() for each in periods] for group in revised.groups])
    before = np.array([list(link.periods.values()) for link in found])
    change = revised.word.change
    if change is not None:
        then, now = (share_distance(each[:, 0], each[:, -1]) for each in (before, counts))
        change = round(min(change * now / then, 1), 6) if then else None if now else 0.0
    return counted_links(counts, periods), change


def _pooled(word: WordSenses, sense: Sense, origins: Sequence[tuple[Sense, int]]) -> Link | None:
    """Each line brings the link of the sense in which it was found, and its own novelty if it has one."""
    links = [(origin.link, count) for origin, count in origins if origin.link]
    if not links:
        return None
    total = sum(count for _, count in links)
    novelty = sum(link.novelty * count for link, count in links) / total
    own = [usage.novelty for usage in word.usages if usage.sense == sense.number and usage.novelty is not None]
    is_new = 2 * sum(count for link, count in links if link.is_new) > total
    changes = {"novelty": round(sum(own) / len(own) if own else novelty, 6), "is_new": is_new, "confidence": None}
    return next(link for link, _ in links if link.is_new == is_new).model_copy(update=changes)


def _entry(word: WordSenses, sense: Sense, link: Link) -> str:
    if sense.verdict == "known":
        return sense.verdict_entry
    if sense.kind != "sense" and not (sense.verdict or link.periods):
        return link.entry
    if sense.verdict == "accepted" or (link.is_new and not sense.verdict):
        return fresh_id(sense.number, [entry.id for entry in word.entries])
    return link.nearest or str(sense.number)
