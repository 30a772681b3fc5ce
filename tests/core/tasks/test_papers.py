"""What a paper needs: several data sets, outside systems, frames, LaTeX, figures and a spec that travels."""

import shutil
import subprocess
from pathlib import Path

import jsonschema
import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import ENGLISH, JAPANESE, SAMPLE, read_rows, write
from scipy.stats import permutation_test

from senseweave import SenseweaveError, induce, load_result, run, score, spec_schema

HOMONYMS = SAMPLE / "homonyms.tsv"
BASE = {
    "pipeline": {"views": ["local"], "stop": {"use": "cluster-count", "clusters": 3}},
    "variants": {"near": {"views": ["adjacent"]}},
    "compare": {"metrics": ["ari"], "baseline": "near", "seeds": 1},
}
SMALL = BASE | {"data": ENGLISH}
NUMBERED = [row | {"id": f"u{n}"} for n, row in enumerate(read_rows(ENGLISH))]


def by_word(result, system):
    return result.to_frame("per-word").query("system == @system")["ari"].to_numpy()


def exact_p(differences):
    return permutation_test([differences], np.mean, permutation_type="samples", n_resamples=np.inf).pvalue


def test_data_sets_count_alike_and_are_tested_together():
    suite = run(BASE | {"datasets": {"english": ENGLISH, "japanese": {"path": JAPANESE}}}, "out")
    sets = [suite["english"], suite["japanese"]]
    assert [each.dataset.language for each in sets] == ["en", "ja"] and sets[0].scores == run(SMALL).scores
    assert suite.scores["pipeline"]["ari"] == pytest.approx(np.mean([each.scores["pipeline"]["ari"] for each in sets]))
    differences = [by_word(each, "pipeline") - by_word(each, "near") for each in sets]
    expected = exact_p(np.concatenate([each / len(each) for each in differences]))
    assert suite.standings.row("pipeline", "ari")["p"] == pytest.approx(expected)
    assert suite.table().split()[:5] == ["system", "english", "japanese", "all", "clusters"]

    jsonschema.validate(yaml.safe_load(Path("out/spec.resolved.yaml").read_text("utf-8")), spec_schema())
    loaded = load_result("out")
    assert loaded.table("latex") == suite.table("latex") == run("out/spec.resolved.yaml").table("latex")
    assert set(loaded.to_frame("per-word")["dataset"]) == {"english", "japanese"}
    with pytest.raises(SenseweaveError, match="cannot name a data set"):
        run(BASE | {"datasets": {"../up": ENGLISH}})


def test_samples_are_repeated_over_seeds():
    singles = [run(SMALL, max_usages=10, seed=seed).scores["pipeline"]["ari"] for seed in range(3)]
    repeated = run(SMALL | {"compare": BASE["compare"] | {"samples": 3}}, max_usages=10).standings.row(
        "pipeline", "ari"
    )
    assert len(set(singles)) == 3
    assert (repeated["score"], repeated["sd-over-samples"]) == pytest.approx(
        (np.mean(singles), np.std(singles, ddof=1))
    )


def test_outside_systems_are_rows():
    earlier = run(SMALL, "earlier", path=NUMBERED)
    write("oracle.key", "".join(f"{row['word']} {row['id']} {row['sense']}\n" for row in NUMBERED))
    write("graded.key", "".join(f"{row['word']} {row['id']} z/1 {row['sense']}/3\n" for row in NUMBERED))
    outside = {
        "oracle": "oracle.key",
        "graded": "graded.key",
        "before": {"path": "earlier", "system": "pipeline"},
        "paper": {"scores": {"ari": 0.25}},
    }
    compare = {"baseline": "before", "metrics": ["ari", "fuzzy-nmi"], "protocol": "russe"}
    result = run(SMALL | {"outside": outside, "compare": compare}, "out", path=NUMBERED)
    ari = {system: scores["ari"] for system, scores in result.scores.items()}
    assert (ari["oracle"], ari["graded"], ari["before"], ari["paper"]) == (
        1,
        1,
        earlier.scores["pipeline"]["ari"],
        0.25,
    )
    assert result.scores["graded"]["fuzzy-nmi"] == pytest.approx(
        score(NUMBERED, "graded.key", "semeval2013")["fuzzy-nmi"]
    )
    assert result.official.scores["near"] == pytest.approx(score(NUMBERED, "out", "russe", system="near"))
    assert run("out/spec.resolved.yaml").table() == result.table() == load_result("out").table()
    with pytest.raises(SenseweaveError, match="oracle.key answers none of the usages"):
        run(SMALL | {"outside": {"oracle": "oracle.key"}})


def test_all_pairs_are_tested_and_too_few_words_are_named():
    result = run(BASE | {"data": HOMONYMS})
    assert len(result.pairs) == 10 and "Too few" not in result.table()
    for row in result.pairs:
        assert row["p"] == pytest.approx(exact_p(by_word(result, row["system"]) - by_word(result, row["other"])))
    assert min(row["p-holm"] for row in result.pairs) == pytest.approx(10 * min(row["p"] for row in result.pairs))
    assert result.standings.row("singletons", "clusters")["wins"] is None
    # Four tests need p below 0.05 / 4, and 2 / 2**8 is the first such.
    assert "the tests against the baseline need 8, and have 4" in run(SMALL).table()


def test_frames_rows_and_numpy_values():
    frame = pd.DataFrame(NUMBERED).assign(start=np.nan, end=pd.NA).set_index("id")
    expected = run(SMALL).scores
    assert run(BASE | {"data": frame}).scores == run(BASE, path=NUMBERED).scores == expected
    assert run(BASE, path=frame.drop(columns="sense"), gold=frame[["word", "sense"]]).scores == expected
    found = induce(frame, preset=BASE["pipeline"]).to_frame()
    assert list(found["id"]) == list(frame.index)
    assert score(frame, found[["id", "word", "cluster"]])["ari"] == pytest.approx(expected["pipeline"]["ari"])
    grid = {"stop.clusters": np.arange(2, 4), "views.local.pos_weight": np.linspace(0.1, 0.5, 3)[1:2]}
    assert list(run(SMALL | {"grid": grid}).scores)[:2] == [f"clusters={k} / pos_weight=0.3" for k in (2, 3)]
    with pytest.raises(SenseweaveError, match="line 2: 'text' is empty"):
        run(BASE, path=[NUMBERED[0], {"word": "bank", "text": None}])


def test_precomputed_vectors_are_joined_on_ids():
    senses = sorted({row["sense"] for row in NUMBERED})
    vectors = {row["id"]: np.eye(len(senses))[senses.index(row["sense"])] for row in NUMBERED[::-1]}
    pipeline = {
        "views": ["precomputed"],
        "normalizer": "none",
        "stop": {"use": "similarity-threshold", "threshold": 0.5},
    }

    def ari(rows=NUMBERED, **data):
        return run({"data": rows, "pipeline": pipeline}, **data).scores["pipeline"]["ari"]

    np.savez("v.npz", ids=list(vectors), vectors=list(vectors.values()))
    pd.DataFrame(vectors).T.rename_axis("id").to_csv("v.csv")
    assert ari(vectors=vectors) == ari(vectors="v.npz") == ari(vectors="v.csv") == 1
    shifted = [row | {"id": NUMBERED[n - 3]["id"]} for n, row in enumerate(NUMBERED)]
    assert ari(shifted, vectors="v.npz") < 0.9
    assert len(induce(NUMBERED, preset=pipeline, vectors="v.npz", sample=12)["bank"].senses) == 2
    for given, message in (
        ({name: each for name, each in vectors.items() if name != "u5"}, "no vector for 'u5'"),
        (vectors | {"u5": np.full(len(senses), np.nan)}, "'u5' holds NaN"),
        (write("bad.npz", "text"), "numpy.savez"),
        (None, "data.vectors"),
    ):
        with pytest.raises(SenseweaveError, match=message):
            ari(vectors=given)


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_resolved_spec_runs_on_another_machine(tmp_path, monkeypatch, caplog, in_memory):
    monkeypatch.setenv("SENSEWEAVE_DATA", str(tmp_path / "my-data"))
    background = write("my-data/text.txt", "\n".join(row["text"] for row in NUMBERED))
    path = NUMBERED if in_memory else write("paper/usages.tsv", ENGLISH.read_bytes())
    first = run(BASE, "paper/results", path=path, background=background)
    assert not any(str(tmp_path).encode() in file.read_bytes() for file in Path("paper").rglob("*.*"))
    shutil.move("paper", "elsewhere/deep/paper")
    shutil.move("my-data", "their-data")
    shutil.rmtree("cache")
    monkeypatch.setenv("SENSEWEAVE_DATA", str(tmp_path / "their-data"))
    assert run("elsewhere/deep/paper/results/spec.resolved.yaml").scores == first.scores
    assert "has changed" not in caplog.text


def test_a_saved_run_gives_the_same_frames_and_figures():
    spec = SMALL | {"grid": {"combiner": ["max", "mean"]}, "pipeline": {"views": ["local", "adjacent"]}}
    result, loaded = run(spec, "out"), load_result("out")
    for table in ("scores", "per-word", "pairs", "assignments", "contributions"):
        pd.testing.assert_frame_equal(loaded.to_frame(table), result.to_frame(table), atol=1e-6)
    labels = [label.get_text() for label in loaded.plot_ranking().axes[0].get_yticklabels()]
    assert labels[:3] == sorted(["max", "mean", "near"], key=lambda name: -result.scores[name]["ari"])
    assert Path("out/figures/heat-map.pdf").read_bytes().startswith(b"%PDF")
    assert f"{result.scores['mean']['ari']:.3f}" in Path("out/figures/heat-map.svg").read_text("utf-8")
    run(SMALL, "out", overwrite=True)
    assert not Path("out/figures/heat-map.pdf").exists()
    write("out/standings.json", "[")
    with pytest.raises(SenseweaveError, match="damaged"):
        load_result("out")


def test_the_latex_table_compiles_and_fits():
    result = run(SMALL | {"variants": {"a_b & c%": {"views": ["adjacent"]}}, "compare": {"seeds": 1}})
    best = max(result.scores[name]["purity"] for name in ("pipeline", "a_b & c%"))
    table = result.table("latex", ["purity"], label="tab:mine")
    assert rf"\textbf{{{best:.3f}}}" in table and r"\textbf{1.000}" not in table and r"\label{tab:mine}" in table
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    preamble = r"\documentclass{article}\usepackage{booktabs}\setlength{\textwidth}{16cm}\begin{document}"
    write("paper.tex", "\n".join([preamble, result.table("latex"), r"\end{document}"]))
    printed = subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], capture_output=True, text=True, check=True)
    assert "Overfull" not in printed.stdout
