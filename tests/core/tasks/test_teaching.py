import shutil

import numpy as np
import pytest
from drafting import ONE_JOB, bench_of, clusters, corpus, ids, sense_with, sizes

from senseweave import Workbench
from senseweave.base.errors import SpecError
from senseweave.senses import coordinates, learner


def test_a_few_moves_teach_the_rest_and_the_resort_is_undone():
    bench = bench_of(1)
    assert bench.resort("bank") is None
    made = bench.new_sense("bank", ids(bench, "blood")[:3])
    bench.move("bank", [ids(bench, "river")[0], ids(bench, "money")[0]], 1)
    step = bench.resort("bank")
    assert ids(bench, "", sense=made.sense) == ids(bench, "blood") and len(ids(bench, "", state="sorted")) == 9
    assert bench.resort("bank") is None
    bench.undo(step)
    assert sizes(bench["bank"]) == [51, 3]


def test_a_resort_undoes_no_decision():
    bench = bench_of()
    contrary, dropped, example = ids(bench, "blood")[:3]
    bench.move("bank", contrary, 1)
    bench.discard("bank", dropped)
    bench.choose_examples("bank", 3, example)
    bench.rename("bank", 2, "lender")
    bench.move("bank", ids(bench, "money")[:8] + ids(bench, "river")[:6], 1)
    assert bench.resort("bank")
    homes = {line.id: line.sense for line in bench.lines("bank")}
    river, money, blood = bench["bank"].senses
    assert [homes[contrary], homes[dropped], homes[example]] == [river.key, "", blood.key]
    assert (money.name, money.size) == ("lender", 3)


def test_corrections_alone_do_not_hand_over_the_sense_that_they_were_taken_from():
    random = np.random.default_rng(0)
    found, is_odd = np.arange(80) // 40, np.arange(80) < 8
    points = np.column_stack([1 - 2.0 * found, 1.0 * is_odd - 0.1, random.normal(0, 0.1, (80, 4))])
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    is_judged = np.arange(80) < 4
    best, _ = learner.Learner(points, found, np.where(is_judged, 2, found), is_judged).sorted(np.ones(3, dtype=bool))
    assert best.tolist() == np.where(is_odd, 2, found).tolist()


def test_a_judgement_that_is_redone_outranks_a_later_resort():
    bench = bench_of(1)
    line = ids(bench, "blood")[-1]
    kept = bench.undo(bench.move("bank", line, 1))
    bench.new_sense("bank", ids(bench, "blood")[:4])
    bench.resort("bank")
    assert sizes(bench["bank"]) == [42, 12]
    bench.redo(kept)
    assert sizes(bench["bank"]) == [43, 11]


def test_splitting_finds_the_planted_senses_without_the_corpus():
    bench_of(1)
    shutil.rmtree("corpus")
    bench = Workbench("out", runtime=ONE_JOB)
    bench.split("bank", 1)
    bench.split("bank", sense_with(bench, "blood").key)
    assert sorted(sizes(bench["bank"])) == [12, 18, 24]
    assert {len(sense.spread["genre"]) for sense in bench["bank"].senses} == {1}
    with pytest.raises(SpecError, match="cannot be split"):
        bench.split("bank", bench.new_sense("bank", ids(bench, "river")[0]).sense)


def test_teaching_reaches_the_usages_beyond_the_sample(monkeypatch):
    monkeypatch.setattr(coordinates, "BATCH", 60)
    bench = Workbench("out", corpus(river=120, blood=90), preset=clusters(1), runtime=ONE_JOB, sample=20)
    bench.add("bank")
    assigned = ids(bench, "blood", is_sampled=False)
    alike = bench.similar("bank", assigned[:2], 88)
    assert {each.line.id for each in alike} == set(ids(bench, "blood")) - set(assigned[:2])
    bench.new_sense("bank", assigned[:4])
    bench.move("bank", ids(bench, "river")[:2], 1)
    bench.resort("bank")
    assert [sense.spread["genre"] for sense in bench["bank"].senses] == [{"river": 120}, {"blood": 90}]


def test_the_queue_covers_what_is_lumped_and_names_rivals():
    bench = bench_of(1)
    queue = bench.queue("bank", 3)
    assert {each.line.attributes["genre"] for each in queue} == {"river", "money", "blood"}
    assert {each.rival for each in queue} == {""}
    made = bench.new_sense("bank", queue[0].line.id)
    again = bench.queue("bank", 100)
    assert len({each.line.id for each in again} - {queue[0].line.id}) == 53 and again[0].rival == made.sense


def test_the_learner_is_the_gaussian_process_of_the_textbook():
    random = np.random.default_rng(0)
    points, found, senses = random.normal(size=(30, 5)), random.integers(0, 3, 30), np.arange(30) % 3
    is_judged = np.arange(30) < 7
    taught = learner.Learner(points, found, senses, is_judged)
    kernel = points @ points.T + learner.OF_CLUSTER * (found[:, None] == found) + learner.OF_ALL
    surprise = (np.eye(3)[senses] - taught._prior)[:7]
    expected = taught._prior + kernel[:, :7] @ np.linalg.solve(kernel[:7, :7] + learner.NOISE * np.eye(7), surprise)
    assert taught._posterior(taught._observed(is_judged, np.eye(3)[senses]))[0] == pytest.approx(expected)
