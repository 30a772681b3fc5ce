"""The tables that `novel` saves beside its assignments."""

from typing import Any

from senseweave.senses.saved import SavedResult, Sense, WordSenses

CANDIDATE_COLUMNS = (
    "word",
    "cluster",
    "novelty",
    "new",
    "usages",
    "share",
    "name",
    "collocates",
    "nearest",
    "nearest_gloss",
    "example",
    "source",
)


def candidate_rows(result: SavedResult) -> list[dict[str, Any]]:
    """Every sense: those judged new first, and then by falling novelty."""
    rows = []
    for word in result.words:
        glosses = {entry.id: entry.gloss for entry in word.entries}
        for sense in word.proper_senses:
            if link := sense.link:
                (example,) = word.examples(sense, 1)
                about = (
                    word.word,
                    sense.number,
                    link.novelty,
                    "yes" if link.is_new else "no",
                    sense.size,
                    sense.share,
                    sense.name,
                )
                evidence = (
                    ", ".join(sense.collocates),
                    link.nearest,
                    glosses.get(link.nearest, ""),
                    example.text,
                    example.citation,
                )
                rows.append(dict(zip(CANDIDATE_COLUMNS, (*about, *evidence), strict=True)))
    return sorted(rows, key=lambda row: (row["new"] == "no", -row["novelty"]))


def change_rows(result: SavedResult) -> list[dict[str, Any]]:
    """Each word's graded change, the greatest first, and its numbers of gained and lost senses."""
    return [
        {"word": word.word, "change": word.change}
        | {kind: len(changed_senses(word, kind)) for kind in ("gained", "lost")}
        for word in sorted(result.words, key=lambda word: -(word.change or 0))
    ]


def changed_senses(word: WordSenses, change: str) -> list[Sense]:
    return [sense for sense in word.proper_senses if sense.link and sense.link.change == change]


def share_rows(result: SavedResult) -> list[dict[str, Any]]:
    """Each sense's usages and share in each period."""
    rows = []
    for word in result.words:
        links = {sense.number: sense.link for sense in word.senses if sense.link}
        for number, link in links.items():
            for period, count in link.periods.items():
                total = sum(other.periods[period] for other in links.values())
                row = {"word": word.word, "cluster": number, "change": link.change, "period": period, "usages": count}
                rows.append(row | {"share": count / total if total else None})
    return rows
