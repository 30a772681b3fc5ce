import itertools
import random
from pathlib import Path

import numpy as np
import pytest
from helpers import groups, read_rows, write
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csc_array
from scipy.stats import chi2_contingency

from senseweave import score, verbs
from senseweave.toolkit import InputError
from senseweave_plugins.measures.contingency import LogLikelihood, MutualInformation

SUBJECTS = [["荷物", "石炭", "材木", "船", "港", "倉庫"], ["経験", "練習", "訓練", "選手", "試合", "監督"]]


def fillers(text, verb, case, name="corpus.txt", language=None):
    return sorted(
        noun.noun for noun in verbs(write(name, text), verb, case, method="fillers", language=language)[verb].nouns
    )


@pytest.mark.parametrize(
    ("case", "nouns"),
    [
        ("を", ["実務経験", "荷物"]),
        ("に", ["トラック"]),
        ("が", ["父"]),
        ("で", ["港"]),
        ("から", ["倉庫"]),
        ("まで", ["天井"]),
        ("へ", ["船"]),
    ],
)
def test_japanese_fillers(case, nouns):
    text = "父が港で「荷物」を大きなトラックに積みました。本を読んでから、実務経験を少しずつ積んだ。倉庫から船へ天井まで積む。石を拾って積む。"
    assert fillers(text, "積む", case) == nouns


@pytest.mark.parametrize(("case", "nouns"), [("obj", ["box", "coal sack"]), ("onto", ["truck"]), ("subj", ["worker"])])
def test_english_fillers(case, nouns):
    text = "The workers quickly loaded the heavy coal sacks onto a truck. Boxes were loaded. She loaded it and left the yard."
    assert fillers(text, "load", case, language="en") == nouns


def test_dependencies_are_used_where_the_corpus_has_them():
    tokens = [
        ("荷物", "NOUN", 5, "obj"),
        ("を", "ADP", 1, "case"),
        ("走る", "VERB", 4, "acl"),
        ("車", "NOUN", 5, "obl"),
        ("積む", "VERB", 0, "root"),
    ]
    text = "".join(
        f"{n}\t{word}\t{word}\t{pos}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for n, (word, pos, head, relation) in enumerate(tokens, 1)
    )
    assert fillers(text, "積む", "を", "parsed.conllu") == ["荷物"]


def documents():
    """Each document is a list of sentences, and each sentence a list of words."""
    draw = random.Random(0)
    for number in range(24):
        nouns = SUBJECTS[number % 2]
        lines = [draw.sample(nouns, 2) if 2 < line < 8 else ["雨", "風"] for line in range(14)]
        lines[5] = [nouns[number // 2 % 3], "積む"]
        write(
            f"corpus/{number:02}.txt", "\n".join(f"{a}を積む。" if b == "積む" else f"{a}と{b}だ。" for a, b in lines)
        )
        yield lines


@pytest.mark.parametrize(("context", "fillers_only"), [(2, False), (0, False), (2, True)])
def test_yokoyama_equals_the_steps_of_the_paper_done_naively(context, fillers_only):
    texts = list(documents())[:20]
    words = [*itertools.chain(*SUBJECTS), "雨", "風", "積む"]
    windows = [sum(lines[max(0, k - context) : k + context + 1], []) for lines in texts for k in range(len(lines))]
    counts = np.array([[window.count(word) for word in words] for window in windows])
    rho, own = np.corrcoef(counts.T), [0, 1, 2, 6, 7, 8]
    totals = [sum(line.count(word) for lines in texts for line in lines) for word in words]
    related = [
        n
        for n in range(14)
        if counts[:, n].var() > 0.02 and totals[n] < 50 and rho[n, 14] >= 0.1 and abs(rho[n, own]).max() >= 0.4
    ]
    kept = sorted({*own, *([] if fillers_only else related)})
    expected = fcluster(linkage(1 - rho[np.ix_(kept, kept)][np.triu_indices(len(kept), 1)], "average"), 2, "maxclust")
    method = {"use": "yokoyama", "documents": 20, "context": context, "fillers_only": fillers_only}
    nouns = verbs("corpus", "積む", method=method)["積む"].nouns
    assert groups([noun.cluster for noun in nouns], [noun.noun for noun in nouns]) == groups(
        expected, [words[n] for n in kept]
    )
    assert (len(kept) > 6) == (context == 2 and not fillers_only)


def test_the_command_scores_draws_and_groups_senses_across_verbs(cli):
    list(documents())
    write("corpus/more.txt", "経験を重ねる。練習を重ねる。訓練を重ねた。\n" * 6)
    gold = write("gold.csv", "noun,sense\n荷物,load\n石炭,load\n練習,load\n経験,gain\n修行,gain\n")
    cli(
        "verbs",
        "corpus",
        "--verb",
        "積む",
        "--verb",
        "重ねる",
        "--case",
        "を",
        "--method",
        "yokoyama",
        "--set",
        "fillers_only=true",
        "--gold",
        gold,
        "--out",
        "out",
    )
    assert list(read_rows("out/nouns.tsv")[0])[:4] == ["verb", "noun", "cluster", "filler"]
    assert [float(read_rows("out/scores.csv")[0][name]) for name in ("err1", "err2")] == pytest.approx(
        [1 / 3, 0], abs=1e-6
    )
    rows = read_rows("out/thesaurus.tsv")
    assert [row["shared"] != "" for row in rows if row["verb"] == "積む"] == [True, False] and "荷物" in rows[-1][
        "nouns"
    ]
    assert sorted(file.suffix for file in Path("out/dendrograms").iterdir()) == [".pdf", ".pdf", ".svg", ".svg"]


def test_errors_pair_clusters_one_to_one_or_by_majority():
    def key(name, labels):
        return write(name, "".join(f"verb noun{number} {label}\n" for number, label in enumerate(labels)))

    gold = key("gold.key", "xxxxxxyy")
    assert score(gold, key("two.key", "00000100"), "error-rates") == pytest.approx({"err1": 5 / 6, "err2": 0})
    assert score(gold, key("three.key", "00000102"), "error-rates") == {"err1": 0, "err2": 0.5}


def test_the_contingency_measures():
    counts = csc_array(np.repeat([[2, 1], [1, 0], [0, 3], [0, 0]], [6, 2, 4, 8], axis=0).astype(float))
    assert MutualInformation().associations(counts, [1])[0, 0] == pytest.approx(
        np.log(0.3 / (0.4 * 0.5)) / -np.log(0.3)
    )

    def g2(table):
        return chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic

    most = np.sqrt(g2([[8, 0], [0, 12]]) * g2([[10, 0], [0, 10]]))
    assert LogLikelihood().associations(counts, [1])[0, 0] == pytest.approx(np.sqrt(g2([[6, 2], [4, 8]]) / most))


def test_a_case_that_the_verb_lacks_names_those_it_has():
    with pytest.raises(InputError, match=r"It takes を \(1\)"):
        fillers("荷物を積んだ。", "積む", "に")
