import numpy as np
import pytest
from helpers import ENGLISH, ROOT, read_rows, write_rows

from senseweave import run
from senseweave.spec.spec import Spec

BASE = {"data": ENGLISH, "pipeline": {"views": ["local"], "stop": "cluster-count"}}


def by_word(experiment, system, column):
    return [row[column] for row in experiment.per_word if row["system"] == system]


def test_tuning_never_looks_at_the_word_that_it_scores():
    grid = {"stop.clusters": [2, 3, 5, 8]}
    experiment = run(
        BASE | {"grid": grid, "variants": {"tuned": {"tune": {"metric": "ari", "folds": 4, "grid": grid}}}}
    )
    names = [f"clusters={k}" for k in grid["stop.clusters"]]
    table = np.array([by_word(experiment, name, "ari") for name in names])
    best = (table.sum(axis=1, keepdims=True) - table).argmax(axis=0)
    assert by_word(experiment, "tuned", "chosen") == [names[row] for row in best]
    assert by_word(experiment, "tuned", "ari") == table[best, range(4)].tolist()


def test_a_selection_takes_each_words_clusters_from_the_candidate_that_it_names():
    variants = {
        "a": {"views": ["adjacent"]},
        "b": {"views": ["association"]},
        "either": {"select": {"among": ["a", "b"]}},
    }
    experiment = run(BASE | {"variants": variants})
    expected = [
        by_word(experiment, name, "ari")[word] for word, name in enumerate(by_word(experiment, "either", "chosen"))
    ]
    assert by_word(experiment, "either", "ari") == expected


def test_a_seeded_system_scores_the_mean_of_its_seeds():
    def ari(seed, seeds):
        return run(
            BASE | {"variants": {"random": {"clusterer": {"use": "random", "seed": seed}}}, "compare": {"seeds": seeds}}
        ).scores["random"]["ari"]

    singles = [ari(seed, 1) for seed in range(3)]
    assert len(set(singles)) == 3 and ari(0, 3) == pytest.approx(np.mean(singles))


def test_names_stay_text_in_every_table():
    experiment = run(BASE | {"variants": {r"=1+1 <b>|\input{x}_%": {}}}, "out")
    assert r"=1+1 \textless{}b\textgreater{}\textbar{}\textbackslash{}input\{x\}\_\%" in experiment.table("latex")
    assert r"\<b\>\|" in experiment.table("markdown") and "<b>" not in experiment._repr_html_()
    assert read_rows("out/scores.csv")[1]["system"].startswith("'=1+1")
    assert {"one-cluster", "singletons", "random"} < set(experiment.to_frame().index)


def test_without_gold_clusters_are_only_counted():
    rows = [{"word": row["word"], "text": row["text"]} for row in read_rows(ENGLISH)]
    assert set(run(BASE, path=write_rows("usages.csv", rows)).scores["pipeline"]) == {"r2", "clusters"}


@pytest.mark.parametrize("path", sorted((ROOT / "experiments").glob("*.yaml")), ids=lambda path: path.name)
def test_the_shipped_specs_are_valid(path):
    import jsonschema
    import yaml

    from senseweave import spec_schema

    jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), spec_schema())
    spec = Spec(path)
    if "verbs" not in spec.sections:
        systems = spec.builder((spec.section("data").plain() or {}).get("language", "ja")).systems()
        assert spec.compare(systems)[0].baseline in systems and spec.published(systems).keys() <= systems.keys()
