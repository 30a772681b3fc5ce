import pytest
from helpers import ENGLISH, read_rows, write_rows

from senseweave import Runtime, induce, run
from senseweave.clustering.runner import WordRunner


@pytest.mark.parametrize("preset", ["classic", "thesis"])
@pytest.mark.parametrize("sample", [2000, 9])
def test_run_and_induce_give_the_same_clusters(preset, sample):
    rows = read_rows(ENGLISH)
    path = write_rows("usages.tsv", [row | {"id": number} for number, row in enumerate(rows + rows[:1] * 4)])
    induced = list(induce(path, preset=preset, sample=sample, runtime=Runtime("one")).assignments())
    experiment = run({"data": {"path": path, "sample": sample}, "pipeline": preset}, runtime=Runtime("other"))
    clusters = {row["id"]: row["cluster"] for row in experiment.assignments() if row["system"] == "pipeline"}
    assert clusters == {row["id"]: row["cluster"] for row in induced}
    assert {row["how"] for row in induced} >= ({"repeat", "assigned"} if sample == 9 else {"repeat"})


def test_baselines_get_every_usage():
    rows = read_rows(ENGLISH)[:6]
    path = write_rows("usages.tsv", [row | {"id": number} for number, row in enumerate(rows + rows[:1] * 4)])
    experiment = run({"data": {"path": path, "sample": 3}, "pipeline": "classic"})
    assert experiment.scores["singletons"]["clusters"] == 10


def test_induce_takes_its_clusters_from_the_cache(monkeypatch):
    first = induce(ENGLISH, preset="classic", words=["bank"], runtime=Runtime(jobs=1))
    sizes, cluster = [], WordRunner.cluster

    def recorded(runner, method):
        sizes.append(len(runner.usages))
        return cluster(runner, method)

    monkeypatch.setattr(WordRunner, "cluster", recorded)
    second = induce(ENGLISH, preset="classic", words=["bank"], runtime=Runtime(jobs=1))
    assert second.saved == first.saved
    assert len(first["bank"].usages) not in sizes  # only the resamples for stability are clustered
