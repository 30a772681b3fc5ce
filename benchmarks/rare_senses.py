"""How many planted rare senses `induce` finds: four usages of each, among up to 300 of the commonest sense.

Usage: rare_senses.py PRESET SET...   with senseval2, tatoeba or wiki-wiki
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from distinct_senses import SETS, distinct_words

import senseweave
from senseweave.base.files.output import table_text

RARE_USAGES, MOST_COMMON_USAGES, FEWEST_COMMON_USAGES = 4, 300, 20
PLANTINGS = 3


def planted(name: str) -> list[dict[str, object]]:
    """Each word is planted several times, with other usages of its rare senses."""
    rows = []
    for word in distinct_words(name):
        common, *others = word.rows.values()
        for planting in range(PLANTINGS):
            rare = [own[planting * RARE_USAGES :][:RARE_USAGES] for own in others]
            rare = [row for own in rare if len(own) == RARE_USAGES for row in own]
            if rare and len(common) >= FEWEST_COMMON_USAGES:
                rows += [row | {"planting": planting} for row in common[:MOST_COMMON_USAGES] + rare]
    return rows


def measure(title: str, rows: list[dict[str, object]], preset: str, language: str, folder: Path) -> None:
    found, shown, gold = [], [], []
    for planting in sorted({row["planting"] for row in rows}):
        own = [row for row in rows if row["planting"] == planting]
        (path := folder / "usages.csv").write_text(table_text(own), "utf-8")
        result = senseweave.induce(path, preset=preset, language=language)
        frame = result.to_frame()
        for word, own in frame.groupby("word"):
            shared = own.groupby(["gold", "cluster"]).size().unstack(fill_value=0).to_numpy()
            sizes = shared.sum(axis=1)
            best = (2 * shared / (sizes[:, None] + shared.sum(axis=0))).max(axis=1)
            found += (np.delete(best, sizes.argmax()) >= 0.5).tolist()
            shown.append(len(result[word].proper_senses))
            gold.append(len(sizes))
    words = {row["word"] for row in rows}
    print(
        f"{title}: {np.mean(found):.0%} of {len(found)} rare senses found in {len(words)} words, "
        f"showing {np.mean(shown):.1f} senses a word where there are {np.mean(gold):.1f}",
        flush=True,
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for chosen in sys.argv[2:]:
            usages, settings = planted(chosen), (sys.argv[1], SETS[chosen][1], Path(scratch))
            measure(chosen, usages, *settings)
            if nouns := [row for row in usages if row["word"].endswith(".n")]:
                measure(f"{chosen}, nouns", nouns, *settings)
