import random
from dataclasses import asdict
from pathlib import Path

import pytest
from helpers import ENGLISH, JAPANESE, ROOT, read_rows, write, write_rows
from sklearn.metrics import adjusted_rand_score

from senseweave import Runtime, SenseweaveError, View, run
from senseweave.clustering import vectors
from senseweave.senses import driver

SPEC = ROOT / "tests/stored/thesis-views.yaml"


def clusters(experiment):
    return {(row["system"], row["id"]): row["cluster"] for row in experiment.assignments()}


def test_the_example_writes_scores_that_follow_from_its_assignments(cli):
    assert "z-score / weighted-sum" in cli("example", "demo")
    gold, assigned = read_rows("demo/homonyms.tsv"), read_rows("demo/results/assignments.tsv")
    assert list(assigned[0]) == ["system", "id", "word", "cluster"]
    for row in read_rows("demo/results/scores.csv")[:-1]:
        own = [each["cluster"] for each in assigned if each["system"] == row["system"]]
        by_word = {}
        for usage, cluster in zip(gold, own, strict=True):
            by_word.setdefault(usage["word"], []).append((usage["sense"], cluster))
        expected = [adjusted_rand_score(*zip(*pairs, strict=True)) for pairs in by_word.values()]
        assert float(row["ari"]) == pytest.approx(sum(expected) / 12, abs=1e-6)
    won = [
        row
        for row in read_rows("demo/results/contributions.csv")
        if (row["system"], row["scope"]) == ("none / weighted-sum", "all")
    ]
    assert sum(int(row["merges"]) for row in won) == len(gold) - 12 * 3
    strategies = [float(row["ari"]) for row in read_rows("demo/results/scores.csv") if " / " in row["system"]]
    assert max(strategies) > 0.5 and min(strategies) < max(strategies) - 0.2


@pytest.mark.parametrize("path", [ENGLISH, JAPANESE])
def test_row_order_changes_nothing(path):
    rows = read_rows(path)
    random.Random(0).shuffle(rows)
    plain, shuffled = run(SPEC, path=path), run(SPEC, path=write_rows("shuffled.tsv", rows), runtime=Runtime("other"))
    assert clusters(plain) == clusters(shuffled)
    assert plain.table() == shuffled.table()


def test_workers_change_nothing():
    assert clusters(run(SPEC, runtime=Runtime("one", jobs=1))) == clusters(run(SPEC, runtime=Runtime("two", jobs=2)))


def test_gold_and_other_columns_never_reach_a_method():
    seen = []

    class Spy(View):
        def vectors(self, usages, background):
            seen.append(repr([asdict(usage) for usage in usages]) + repr(background.corpus.entries))
            return [{"x": 1}] * len(usages)

    rows = [
        {**row, "sense": "SECRET" + row["sense"], "id": f"SECRET{n}", "hint": "SECRET"}
        for n, row in enumerate(read_rows(ENGLISH))
    ]
    result = run({"data": write_rows("usages.csv", rows), "pipeline": {"views": [Spy()]}}, runtime=Runtime(jobs=1))
    assert "savings" in "".join(seen) and "SECRET" not in "".join(seen)
    assert next(result.assignments())["hint"] == "SECRET"


def test_each_view_is_computed_once_across_systems_and_runs(monkeypatch):
    built, build = [], vectors.build_vectors
    monkeypatch.setattr(vectors, "build_vectors", lambda view, *rest: built.append(view.name) or build(view, *rest))
    run(SPEC, runtime=Runtime(jobs=1))
    assert sorted(built) == sorted(["adjacent", "context", "association", "topic"] * 4)
    run(
        {"data": ENGLISH, "pipeline": {"views": {"a": "adjacent", "b": {"use": "adjacent", "window": 1}}}},
        runtime=Runtime(jobs=1),
    )
    assert len(built) == 16 + 4


def test_an_interrupted_run_resumes(monkeypatch):
    done, cluster = [], driver._cluster_word

    def interrupted_once(methods, background, task):
        if methods[0].clusterer.is_baseline:
            return cluster(methods, background, task)
        done.append(task.usages[0].word)
        if len(done) == 3:
            raise KeyboardInterrupt
        return cluster(methods, background, task)

    monkeypatch.setattr(driver, "_cluster_word", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run(SPEC, "out", runtime=Runtime(jobs=1))
    assert not Path("out").exists()
    resumed = run(SPEC, "out", runtime=Runtime(jobs=1))
    assert done == ["bank", "light", "plant", "plant", "run"]
    assert clusters(resumed) == clusters(run(SPEC, runtime=Runtime("other", jobs=1)))


def test_the_resolved_spec_gives_the_same_result_and_notices_changed_data(caplog):
    path = write("usages.tsv", ENGLISH.read_bytes())
    run(SPEC, "first", path=path, max_usages=12)
    run("first/spec.resolved.yaml", "second", runtime=Runtime("other"))
    for file in Path("first").rglob("*.*"):
        assert file.read_bytes() == Path("second", *file.parts[1:]).read_bytes(), file.name
    write(path, ENGLISH.read_text().replace("Monday", "Friday"))
    run("first/spec.resolved.yaml")
    assert "usages.tsv has changed" in caplog.text


def test_files_are_only_replaced_when_asked():
    write("out/scores.csv", "mine")
    write("out/notes.txt", "mine")
    with pytest.raises(SenseweaveError, match="already holds scores.csv"):
        run(SPEC, "out")
    assert Path("out/scores.csv").read_text() == "mine"
    run(SPEC, "out", overwrite=True)
    assert Path("out/scores.csv").read_text().startswith("system,") and Path("out/notes.txt").read_text() == "mine"


def test_the_thesis_ordering_holds_on_tatoeba(real_data):
    scores = run(ROOT / "experiments/nakanishi2011.yaml").scores
    z_score, relative, none = (
        scores[f"{name} / labels / Tc10"]["homogeneity"] for name in ("z-score", "relative", "none")
    )
    assert z_score > relative > none > scores["random"]["homogeneity"]
