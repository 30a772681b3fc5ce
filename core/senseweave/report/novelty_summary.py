"""What `novel` found, and how much it read, for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from senseweave.base.errors import counted, first_few
from senseweave.report.summary import SET_APART, example_line
from senseweave.report.terminal import first_characters, printable
from senseweave.senses.saved import Link, SavedResult, Sense, WordSenses

SHOWN_CANDIDATES, SHOWN_LINKS = 25, 5

Linked = tuple[WordSenses, Sense, Link]


def novelty_summary(result: SavedResult) -> str:
    judged = [word for word in result.words if not word.lacks_entry]
    linked = [(word, sense, sense.link) for word in judged for sense in word.proper_senses if sense.link]
    linked.sort(key=lambda each: -each[2].novelty)
    new = [each for each in linked if each[2].is_new]
    lost = [each for each in linked if each[2].change == "lost"]
    lines = [_how_much(result.words)]
    if new:
        lines += [f"{counted(len(new), 'sense')} may be new:", *_listed(new, SHOWN_CANDIDATES, result.language)]
    elif linked:
        weakest = [each for each in linked if not each[2].change][:SHOWN_LINKS]
        heading = "The fastest growing" if linked[0][2].periods else "The weakest links"
        lines += [f"No sense is clearly new. {heading}:", *_listed(weakest, SHOWN_LINKS, result.language)]
    if lost:
        lines += [f"{counted(len(lost), 'sense')} lost:", *_listed(lost, SHOWN_CANDIDATES, result.language)]
    if unseen := [(word, entry) for word in judged for entry in word.entries if entry.fitting == 0]:
        named = [f"{word.word} {entry.id} ({first_characters(entry.gloss, 30)})" for word, entry in unseen]
        lines.append(f"No usage that was read fits {counted(len(unseen), 'known sense')}: {first_few(named)}")
    if lacking := [word.word for word in result.words if word.lacks_entry]:
        lines.append(f"The dictionary has no entry for: {first_few(lacking, SHOWN_CANDIDATES)}")
    if apart := _set_apart(judged):
        lines.append(f"Usages that were set apart: {apart}")
    return "\n".join(map(printable, lines))


def _how_much(words: Sequence[WordSenses]) -> str:
    read, found = sum(len(word.usages) for word in words), sum(word.distinct for word in words)
    text = f"Read {counted(read, 'usage')} of {counted(len(words), 'word')}"
    if found > read:
        text += f", and placed another {found - read:,} beside them"
    if any(word.is_capped for word in words):
        text += ". There are more: raise --max-usages to read them"
    return text + "."


def _listed(senses: Sequence[Linked], most: int, language: str) -> Iterator[str]:
    for word, sense, link in senses[:most]:
        counts = " to ".join(f"{count:,}" for count in link.periods.values()) or f"{sense.size:,}"
        yield f"  {link.novelty:.2f}  {word.word}: {sense.name} ({counts} {'usage' if counts == '1' else 'usages'})"
        yield f"        {example_line(word, sense, language)}"
        for entry in word.entries:
            if entry.id == link.nearest:
                yield f"        nearest is {entry.id}: {first_characters(entry.gloss, 70)}"
    if len(senses) > most:
        yield f"  and {len(senses) - most:,} more, in candidates.csv"


def _set_apart(words: Sequence[WordSenses]) -> str:
    sizes: Counter[str] = Counter()
    for word in words:
        for sense in word.senses:
            sizes[sense.kind] += sense.size
    return ", ".join(f"{sizes[kind]:,} in {title}" for kind, title in SET_APART.items() if sizes[kind])
