"""How well `novel` links senses and finds hidden ones.

Usage: novelty.py distinct|tatoeba|axolotl|dwug|scan [PRESET]
"""

import csv
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from distinct_senses import distinct_words
from lxml import etree
from scipy.stats import spearmanr
from sklearn.metrics import f1_score, roc_auc_score
from timing import data

import senseweave
from senseweave.base.files.output import table_text
from senseweave.base.fingerprint import digest

JMDICT = "ja/jmdict-subset.xml.gz"
NOT_IN_JMDICT = {"僅か", "年"}  # each has a gold sense that the dictionary lacks
REMOVED = Path(__file__).with_name("livedoor-removed-senses.tsv")
SCAN = {"min_frequency": 700, "max_usages": 50}


def read_tsv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def write_table(path: Path, rows: Iterable[Mapping[str, object]]) -> Path:
    path.write_text(table_text(rows), "utf-8")
    return path


def by_word(result: senseweave.Induction) -> dict[str, list[dict]]:
    rows = defaultdict(list)
    for row in result.assignments():
        rows[row["word"]].append(row)
    return rows


def link_and_hide(usages: Path, whole: senseweave.Induction, preset: str, folder: Path) -> None:
    """`whole` was judged against complete entries. Each attested sense is then left out in turn."""
    rows = by_word(whole)
    print(f"{len(rows)} words, with {np.mean([len(word.entries) for word in whole.saved.words]):.1f} senses each")
    print(f"linked rightly: {np.mean([np.mean([r['sense'] == r['gold'] for r in own]) for own in rows.values()]):.3f}")
    print(f"words with a false alarm: {np.mean([any(map(is_new, own)) for own in rows.values()]):.3f}")
    attested = {word: sorted({row["gold"] for row in own}) for word, own in rows.items()}
    unseen = [(word.word, entry.id) for word in whole.saved.words for entry in word.entries if entry.fitting == 0]
    print(f"senses called unseen: {len(unseen)}, of which attested: {sum(s in attested[w] for w, s in unseen)}")
    trials = []
    for turn in range(max(map(len, attested.values()))):
        hidden = {word: senses[turn] for word, senses in attested.items() if turn < len(senses)}
        entries = [
            {"word": word, "sense": position, "gloss": entry.gloss}
            for word in hidden
            for position, entry in enumerate(whole[word].entries)
            if entry.id != hidden[word]
        ]
        dictionary = write_table(folder / f"{turn}.csv", entries)
        result = senseweave.novel(usages, dictionary=dictionary, words=list(hidden), preset=preset)
        for word, own in by_word(result).items():
            truth = np.array([row["gold"] == hidden[word] for row in own])
            trials.append((truth, np.array([row["novelty"] for row in own]), np.array(list(map(is_new, own)))))
    print(f"ROC AUC, mean of {len(trials)} trials: {np.mean([roc_auc_score(*trial[:2]) for trial in trials]):.3f}")
    called = [flagged[truth] for truth, _, flagged in trials]
    print(f"usages of hidden senses that are called new: {np.concatenate(called).mean():.3f}")
    print(f"hidden senses caught, with half their usages or more: {np.mean([own.mean() >= 0.5 for own in called]):.3f}")


def is_new(row: Mapping[str, Any]) -> bool:
    return row["sense"].startswith("new")


def distinct(preset: str, folder: Path) -> None:
    """The dictionary has WordNet's glosses of the distinct senses, with no synonyms or examples."""
    words = list(distinct_words("senseval2"))
    for part, chosen in (("nouns", [word for word in words if word.name.endswith(".n")]), ("all words", words)):
        rows, entries = [], []
        for word in chosen:
            for number, (tag, definition) in enumerate(word.definitions.items(), 1):
                rows += [row | {"sense": number} for row in word.rows[tag]]
                entries.append({"word": word.name, "sense": number, "gloss": definition.gloss})
        usages, dictionary = write_table(folder / "usages.csv", rows), write_table(folder / "whole.csv", entries)
        print(part)
        link_and_hide(usages, senseweave.novel(usages, dictionary=dictionary, preset=preset), preset, folder)


def tatoeba(preset: str, folder: Path) -> None:
    usages = data("ja/tatoeba-senses.tsv")
    words = sorted({row["word"] for row in read_tsv(usages)} - NOT_IN_JMDICT)
    link_and_hide(usages, senseweave.novel(usages, dictionary=data(JMDICT), words=words, preset=preset), preset, folder)


def axolotl(preset: str, folder: Path) -> None:
    """Every other word, in the order of their digests, was left out of the linker's fit."""
    for language in ("ru", "fi"):
        rows = read_tsv(data(f"multi/axolotl24/axolotl.dev.{language}.tsv"))
        words = sorted({row["word"] for row in rows}, key=digest)
        for part, chosen in (("held-out half", set(words[1::2])), ("all words", set(words))):
            usages = write_table(folder / "axolotl.csv", [row for row in rows if row["word"] in chosen])
            senseweave.novel(usages, folder / "out", preset=preset, language=language, overwrite=True)
            print(language, part, senseweave.score(usages, folder / "out/assignments.tsv", "axolotl"), flush=True)


def dwug(preset: str, folder: Path) -> None:
    result = senseweave.novel(data("en/dwug/data"), preset=preset)
    gold = read_tsv(data("en/dwug/stats/opt/stats_groupings.csv"))
    words = [result[row["lemma"]] for row in gold]
    correlation = spearmanr([float(row["change_graded"]) for row in gold], [word.change for word in words])[0]
    gained = [any(sense.link.change == "gained" for sense in word.proper_senses) for word in words]
    print(f"Spearman: {correlation:.3f}")
    print(f"F1 for gained senses: {f1_score([row['change_binary_gain'] == '1' for row in gold], gained):.3f}")


def scan(preset: str, folder: Path) -> None:
    """A removed sense counts as found if its word has a candidate among the top 50."""
    removed, tree = read_tsv(REMOVED), etree.parse(data(JMDICT))
    entries = {entry.findtext("ent_seq"): entry for entry in tree.iterfind("entry")}
    for row in removed:
        senses = entries[row["entry"]].findall("sense")
        sense = senses[int(row["sense"]) - 1]
        if (following := sense.getnext()) is not None and following.find("pos") is None:
            following.extend(sense.findall("pos"))  # a part of speech holds for the later senses too
        entries[row["entry"]].remove(sense)
    tree.write(dictionary := folder / "jmdict.xml", encoding="utf-8")
    start = time.perf_counter()
    result = senseweave.novel(data("ja/livedoor.tar.xz"), dictionary=dictionary, preset=preset, **SCAN)
    print(f"{len(result.words)} words in {time.perf_counter() - start:.0f} s")
    glosses = {row["word"]: row["gloss"] for row in removed}
    top = [row for row in result.candidates()[:50] if row["word"] in glosses]
    print(f"words with a removed sense in the top 50: {len({row['word'] for row in top})} of {len(removed)}")
    for row in top:
        print(f"  {row['novelty']:.2f} {row['word']} ({glosses[row['word']]}): {row['name']}: {row['example']}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        test = {"distinct": distinct, "tatoeba": tatoeba, "axolotl": axolotl, "dwug": dwug, "scan": scan}[sys.argv[1]]
        test(*sys.argv[2:] or ["neural"], Path(scratch))
