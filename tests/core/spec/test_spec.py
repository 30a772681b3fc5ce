import pytest
from helpers import ENGLISH, write

from senseweave import run
from senseweave.spec.spec import Spec
from senseweave.toolkit import SpecError

HEAD = f"data: {ENGLISH}\npipeline:\n  views: {{near: adjacent}}\n"


def systems(text):
    return Spec(write("spec.yaml", HEAD + text)).builder("en").systems()


def test_the_random_baseline_shares_only_a_stop_rule_that_needs_no_scores():
    assert systems("  stop: {use: cluster-count, clusters: 3}\n")["random"].stop.name == "cluster-count"
    assert systems("  stop: {use: similarity-threshold, threshold: 51}\n")["random"].stop.name == "count-and-size"


def test_only_the_grid_multiplies():
    found = systems(
        "grid:\n  normalizer: [none, relative]\n  stop.clusters: [2, 3]\nvariants:\n  other: {views: [topic]}\n"
    )
    assert list(found) == [
        "none / clusters=2", "none / clusters=3", "relative / clusters=2", "relative / clusters=3",
        "other", "one-cluster", "singletons", "random",
    ]  # fmt: skip
    assert (found["relative / clusters=3"].normalizer.name, found["relative / clusters=3"].stop.clusters) == (
        "relative",
        3,
    )
    assert (list(found["other"].views), found["other"].stop.clusters) == (["topic"], 10)


def test_an_override_replaces_and_a_dotted_key_does_not():
    found = systems(
        "  stop: {use: count-and-size, clusters: 3, largest-share: 5e-1}\nvariants:\n"
        "  no: {stop: {use: count-and-size, clusters: 4}}\n  on: {stop.clusters: 4, views.near.window: 1}\n"
    )
    assert (found["no"].stop.largest_share, found["on"].stop.largest_share) == (0.2, 0.5)
    assert found["on"].views["near"].window == 1


def test_words_stay_as_they_were_typed():
    spec = Spec(write("spec.yaml", f"data: {{path: {ENGLISH}, words: [no, true, null, 1.10], language: no}}"))
    assert (spec.data({}).words, spec.data({}).language) == (["no", "true", "null", "1.10"], "no")


def test_paths_are_relative_to_the_spec(tmp_path):
    write("here/usages.tsv", "")
    assert Spec(write("here/spec.yaml", "data: {path: usages.tsv}")).data({}).path == [tmp_path / "here/usages.tsv"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("  normalizer: zscore\n", "line 4: unknown normalizer 'zscore'. Did you mean 'z-score'\\? Choices: .*none"),
        ("  normaliser: none\n", "line 4: unknown part of a pipeline 'normaliser'. Did you mean 'normalizer'"),
        ("  stop:\n    use: count-and-size\n    cluster: 3\n", "line 6: .*Did you mean 'clusters'"),
        ("  stop:\n    use: count-and-size\n    clusters: 0\n", "line 6: .*'clusters' is 0, but it should be greater"),
        ("  stop: merge-count\n", "line 4: .*needs a value for 'merges'"),
        ("  stop: {clusters: 3}\n", "line 4: the stop-criterion needs 'use'"),
        ("  combiner: {use: weighted-sum, weights: {naer: 2}}\n", "line 4: .*Did you mean 'near'"),
        ("  views: [topic]\n", "line 4: 'views' is given twice"),
        ("grid:\n  combiner:\n    - max\n    - maximum\n", "line 7: unknown combiner 'maximum'"),
        ("grid:\n  combiner: []\n", "line 5: the grid has no values"),
        ("variants:\n  a: {views: []}\n", "line 5: this system has no views"),
        ("variants:\n  a: {select: {among: [pipelin]}}\n", "line 5: unknown system 'pipelin'"),
        ("compare: {baseline: randm}\n", "line 4: unknown system 'randm'. Did you mean 'random'"),
        ("compare: {metrics: [vmeasure]}\n", "line 4: unknown metric 'vmeasure'"),
        ("varients: {}\n", "line 4: .*Did you mean 'variants'"),
        ("grid: [unclosed\n", "line 5: this is not valid YAML"),
        ("grid: !!python/object/apply:os.getcwd []\n", "line 4: a spec is plain data"),
        ("grid: &a [*a]\n", "over the limit"),
        (
            "grid:\n  k0: &k0 [1, 2]\n" + "".join(f"  k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(30)),
            "over the limit",
        ),
        ("grid:\n" + "".join(f"  stop.k{n}: {list(range(10))}\n" for n in range(8)), "100,000,000 cells"),
    ],
)
def test_errors_come_before_any_work(text, message, tmp_path):
    with pytest.raises(SpecError, match=message):
        run(write("spec.yaml", HEAD + text))
    assert not (tmp_path / "cache").exists()
