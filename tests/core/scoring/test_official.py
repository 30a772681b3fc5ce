"""Intervals and tests under a protocol, against scoring every resample's keys afresh."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import bootstrap
from sklearn.metrics import adjusted_rand_score

from senseweave import Key, Protocol, score, write_key

SIZES = {"a.n": 8, "b.n": 14, "c.v": 9, "d.v": 20, "e.n": 11}


def key(name, noise, sizes=SIZES):
    random = np.random.default_rng(list(name.encode()))
    labels = {
        word: {f"{word}.{n}": {str(random.integers(4) if random.random() < noise else n % 3): 1.0} for n in range(size)}
        for word, size in sizes.items()
    }
    return Key(Path(name), labels)


@pytest.mark.parametrize(
    ("protocol", "metric"),
    [
        ("semeval2010", "avg"),
        ("semeval2010", "paired-f-nouns"),
        ("semeval2013", "avg"),
        ("russe", "ari"),
        ("thesis", "purity"),
    ],
)
def test_p_values_equal_those_from_trading_words_between_keys(protocol, metric):
    gold, one, other = key("gold", 0), key("one", 0.4), key("other", 0.55)
    gaps = []
    for traded in itertools.product([0, 1], repeat=len(SIZES)):
        mixed = [
            Key(
                Path("mixed"),
                {word: (one, other)[side ^ t].labels[word] for word, t in zip(SIZES, traded, strict=True)},
            )
            for side in (0, 1)
        ]
        gaps.append(abs(score(gold, mixed[0], protocol)[metric] - score(gold, mixed[1], protocol)[metric]))
    result = score(gold, [one, other], protocol)
    assert result.scores["other"] == score(gold, other, protocol)
    assert result.standings.row("other", metric)["p"] == np.mean(np.array(gaps) >= gaps[0] - 1e-9)
    assert "Too few words" in result.table()


def test_the_interval_is_scipys():
    sizes = {f"w{n}": 6 + 3 * n for n in range(25)}
    gold, system = key("gold", 0, sizes), key("system", 0.4, sizes)
    per_word = [adjusted_rand_score(*([min(x) for x in k.labels[w].values()] for k in (gold, system))) for w in sizes]

    def weighted(scores, weights, axis):
        return np.average(scores, axis, weights)

    expected = bootstrap((per_word, list(sizes.values())), weighted, paired=True, method="percentile", rng=0)
    row = score(gold, [system], "russe").standings.row("system", "ari")
    assert (row["low"], row["high"]) == pytest.approx(expected.confidence_interval, abs=0.004)


def test_a_score_that_is_no_mean_over_words_gets_no_interval():
    class Total(Protocol):
        def score(self, gold, system):
            return {"labels": sum(word.table.shape[1] for word in gold.beside(system).values())}

    row = score(key("gold", 0), [key("one", 0.5), key("other", 0)], Total()).standings.row("other", "labels")
    assert row["score"] == 15 and np.isnan(row["low"]) and np.isnan(row["p"])


def test_the_command_takes_several_keys(cli):
    sizes = {f"w{n}": 12 for n in range(10)}
    for name, noise in (("gold", 0), ("good", 0.1), ("poor", 0.9), ("fair", 0.5)):
        write_key(key(name, noise, sizes), name)
    printed = json.loads(
        cli("score", "gold", "good", "poor", "fair", "--protocol", "russe", "--baseline", "poor", "--json")
    )
    alone = json.loads(cli("score", "gold", "good", "--protocol", "russe", "--json"))
    assert printed["scores"]["good"] == alone and len(printed["pairs"]) == 3
    assert printed["comparisons"][0]["p"] == 2 / 2**10
    assert "significantly better than" in cli("score", "gold", "good", "poor")
    assert f"{alone['ari']:.4f}  [" in cli("score", "gold", "good", "--protocol", "russe")


def test_every_semeval2010_score_has_an_interval(real_data):
    systems = sorted((real_data / "en/semeval2010/evaluation/systems").iterdir())[:2]
    rows = score("semeval2010", systems).comparisons
    assert "supervised-recall" in {row["metric"] for row in rows}
    assert all(row["low"] <= row["score"] <= row["high"] for row in rows)


def test_a_protocol_that_needs_several_words_still_gives_its_scores(caplog):
    class Second(Protocol):
        def score(self, gold, system):
            return {"size": list(gold.beside(system).values())[1].size}

    assert score(key("gold", 0), [key("one", 0.5)], Second()).scores == {"one": {"size": 14}}
    assert "no intervals or tests" in caplog.text
