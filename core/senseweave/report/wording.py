"""Phrases that the summary, the page and the exports share."""

from collections import defaultdict

from senseweave.senses.saved import Sense, WordSenses


def sample_note(word: WordSenses) -> str:
    """Which of the word's counts come from a sample. Empty if none does."""
    notes = []
    if word.is_capped:
        notes.append(f"All counts are from a sample of {word.occurrences:,} usages.")
    if word.clustered < word.distinct:
        notes.append(
            f"A sample of {word.clustered:,} of {word.distinct:,} usages was clustered, and the rest were assigned. "
            f"Collocates are counted in {sum(usage.is_described for usage in word.usages):,}."
        )
    return " ".join(notes)


def collocates_by_relation(sense: Sense) -> dict[str, str]:
    found = defaultdict(list)
    for each in sense.sketch:
        found[each.relation].append(f"{each.word} ({each.count}, logDice {each.log_dice:.1f})")
    return {relation: ", ".join(words) for relation, words in found.items()}


def spread_lines(sense: Sense) -> list[str]:
    return [
        f"{name}: " + ", ".join(f"{value} ({count})" for value, count in counts.items())
        for name, counts in sense.spread.items()
    ]
