"""A few lines on each word's senses, for a terminal or a notebook."""

from html import escape

from senseweave.base.errors import counted
from senseweave.report.terminal import first_characters, last_characters, printable
from senseweave.senses.saved import SavedResult, SavedUsage, Sense, WordSenses

SHOWN_WORDS = 25
SHOWN_SENSES = 12
SET_APART = {"phrase": "phrases", "name": "names", "spelling": "other spellings", "other-pos": "other parts of speech"}


def summary(result: SavedResult) -> str:
    lines = []
    for word in result.words[:SHOWN_WORDS]:
        lines += ["", f"{word.word}: {counts(word)}"]
        for sense in word.proper_senses[:SHOWN_SENSES]:
            lines += [
                f"  {sense.number}. {_percent(sense.share):>4}  {_title(sense)}",
                f"           {example_line(word, sense, result.language)}",
            ]
        if len(word.proper_senses) > SHOWN_SENSES:
            lines.append(f"  and {len(word.proper_senses) - SHOWN_SENSES} more")
        lines += [f"  {line}" for line in _set_apart(word)]
    return "\n".join(map(printable, [*lines[1:], *_more(result)]))


def summary_html(result: SavedResult) -> str:
    rows = []
    for word in result.words[:SHOWN_WORDS]:
        rows.append(f'<tr><th colspan="3" style="text-align:left">{escape(word.word)}: {counts(word)}</th></tr>')
        for sense in word.proper_senses:
            left, target, right = map(escape, _example(word.examples(sense, 1)[0], 80))
            cells = (
                f"{sense.number}. {escape(_title(sense))}",
                escape(_percent(sense.share)),
                f"{left}<mark>{target}</mark>{right}",
            )
            rows.append("<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in cells) + "</tr>")
        rows += [f'<tr><td colspan="3" style="text-align:left">{escape(line)}</td></tr>' for line in _set_apart(word)]
    return f'<table lang="{escape(result.language)}">{"".join(rows)}</table>{"".join(_more(result))}'


def example_line(word: WordSenses, sense: Sense, language: str) -> str:
    left, target, right = _example(word.examples(sense, 1)[0], 20 if language in ("ja", "zh") else 42)
    return f"{left}[{target}]{right}"


def counts(word: WordSenses) -> str:
    text = f"{counted(len(word.proper_senses), 'sense')} in {word.distinct:,} usages"
    if word.clustered < word.distinct:
        text += f", from a sample of {word.clustered:,}"
    if word.occurrences > word.distinct:
        text += f" ({word.occurrences - word.distinct:,} repeats collapsed)"
    return text


def _set_apart(word: WordSenses) -> list[str]:
    lines = []
    for kind, title in SET_APART.items():
        if groups := [f"{group.name} ({group.size:,})" for group in word.senses if group.kind == kind]:
            more = f" and {len(groups) - SHOWN_SENSES} more" if len(groups) > SHOWN_SENSES else ""
            lines.append(f"{title}: {', '.join(groups[:SHOWN_SENSES])}{more}")
    if unclear := sum(group.size for group in word.senses if group.kind == "unclear"):
        lines.append(f"unclear: {unclear:,}")
    return lines


def _percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def _title(sense: Sense) -> str:
    link = sense.link
    if sense.gloss:
        return f"{sense.name}  ≈ {first_characters(sense.gloss.gloss, 60)}"
    return sense.name + (f"  ({link.change or ('new' if link.is_new else link.entry)})" if link else "")


def _example(usage: SavedUsage, reach: int) -> tuple[str, str, str]:
    left, right = usage.text[: usage.start], usage.text[usage.end :]
    return last_characters(left, reach), usage.text[usage.start : usage.end], first_characters(right, reach)


def _more(result: SavedResult) -> list[str]:
    hidden = len(result.words) - SHOWN_WORDS
    return ["", f"and {hidden:,} more words"] if hidden > 0 else []
