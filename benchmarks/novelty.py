"""How well `novel` links senses and finds hidden ones.

Usage: novelty.py tatoeba|axolotl|dwug [PRESET]
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import f1_score, roc_auc_score
from timing import data

import senseweave
from senseweave.base.files.output import table_text

NOT_IN_JMDICT = {"僅か", "年"}  # each has a gold sense that the dictionary lacks
# Their gold numbers are from an older JMdict, and now name other glosses. This list is model-labelled.
RENUMBERED = {"向く", "限り", "誘う", "禁煙", "競争", "切る"}


def read_tsv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def by_word(result: senseweave.Induction) -> dict[str, list[dict]]:
    rows = defaultdict(list)
    for row in result.assignments():
        rows[row["word"]].append(row)
    return rows


def tatoeba(preset: str, folder: Path) -> None:
    usages = data("ja/tatoeba-senses.tsv")
    known = {row["word"] for row in read_tsv(usages)} - NOT_IN_JMDICT
    for words in (known - RENUMBERED, known):
        print(f"{len(words)} words")
        link_and_hide(usages, sorted(words), preset, folder)


def link_and_hide(usages: Path, words: list[str], preset: str, folder: Path) -> None:
    whole = senseweave.novel(usages, dictionary=data("ja/jmdict-subset.xml.gz"), words=words, preset=preset)
    rows = by_word(whole)
    print(f"linked rightly: {np.mean([np.mean([r['sense'] == r['gold'] for r in rows[w]]) for w in words]):.3f}")
    print(f"words with a false new sense: {np.mean([any(s.link.is_new for s in whole[w].senses) for w in words]):.3f}")
    attested = {word: sorted({row["gold"] for row in rows[word]}) for word in words}
    trials = []
    for turn in range(max(map(len, attested.values()))):
        hidden = {word: senses[turn] for word, senses in attested.items() if turn < len(senses)}
        entries = [
            (word, n, entry)
            for word in hidden
            for n, entry in enumerate(whole[word].entries)
            if entry.id != hidden[word]
        ]
        (file := folder / f"{turn}.csv").write_text(
            table_text({"word": w, "sense": n, "gloss": e.gloss} for w, n, e in entries), "utf-8"
        )
        for word, own in by_word(senseweave.novel(usages, dictionary=file, words=list(hidden), preset=preset)).items():
            trials.append(
                (
                    [row["gold"] == hidden[word] for row in own],
                    [row["novelty"] for row in own],
                    [row["sense"].startswith("new") for row in own],
                )
            )
    truth, novelty, flagged = (np.concatenate(part) for part in zip(*trials, strict=True))
    print(f"ROC AUC over all usages: {roc_auc_score(truth, novelty):.3f}")
    print(f"ROC AUC, mean of {len(trials)} trials: {np.mean([roc_auc_score(*trial[:2]) for trial in trials]):.3f}")
    print(f"usages of hidden senses that are called new: {flagged[truth].mean():.3f}")


def axolotl(preset: str, folder: Path) -> None:
    for language in ("ru", "fi"):
        usages = data(f"multi/axolotl24/axolotl.dev.{language}.tsv")
        senseweave.novel(usages, folder / language, preset=preset)
        print(language, senseweave.score(usages, folder / language / "assignments.tsv", "axolotl"), flush=True)


def dwug(preset: str, folder: Path) -> None:
    result = senseweave.novel(data("en/dwug/data"), preset=preset)
    gold = read_tsv(data("en/dwug/stats/opt/stats_groupings.csv"))
    words = [result[row["lemma"]] for row in gold]
    print(
        f"Spearman: {spearmanr([float(row['change_graded']) for row in gold], [word.change for word in words])[0]:.3f}"
    )
    gained = [any(sense.link.change == "gained" for sense in word.senses) for word in words]
    print(f"F1 for gained senses: {f1_score([row['change_binary_gain'] == '1' for row in gold], gained):.3f}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        {"tatoeba": tatoeba, "axolotl": axolotl, "dwug": dwug}[sys.argv[1]](*sys.argv[2:] or ["neural"], Path(scratch))
