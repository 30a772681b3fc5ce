import gzip
import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from drafting import FRAMES, ONE_JOB, bench_of, clusters, corpus, exported, ids, read_rows, rerun, sense_with, sizes
from helpers import write, write_rows
from lxml import etree

from senseweave import Workbench, export, induce, load_result, novel, tag
from senseweave.base.errors import InputError, SpecError


def test_a_word_on_demand_is_what_induce_gives_and_the_folder_holds_all_words():
    bench = bench_of()
    assert len(bench.usages("money")) == 18 and bench.words() == ["bank"]
    bench.senses("money")
    whole = induce("corpus", "whole", words=["bank", "money"], preset=clusters(3), runtime=ONE_JOB)
    assert load_result("out").saved.words == whole.saved.words
    assert Path("out/senses.csv").read_bytes() == Path("whole/senses.csv").read_bytes()
    rows = [sorted(read_rows(f"{folder}/assignments.tsv"), key=str) for folder in ("out", "whole")]
    assert rows[0] == rows[1]


def test_the_result_alone_reopens_its_corpus_from_anywhere_and_is_edited_without_it(monkeypatch):
    out = bench_of().folder
    write("elsewhere/corpus/other.txt", "Money is not what this other corpus is about.")
    monkeypatch.chdir("elsewhere")
    assert Workbench(out, runtime=ONE_JOB).senses("money").occurrences == 18
    shutil.rmtree(out.parent / "corpus")
    bench = Workbench(out, runtime=ONE_JOB)
    bench.rename("bank", 1, "riverside")
    assert not bench.has_corpus and exported(out)[0]["name"] == "riverside"
    assert [usage.target.surface for usage in bench.analyzed("bank")] == ["bank"] * 54
    with pytest.raises(InputError, match="no longer at"):
        bench.add("river")


def test_decisions_on_quick_senses_carry_over_to_the_full_ones():
    bench = Workbench("out", corpus(river=90, money=60), preset=clusters(2), runtime=ONE_JOB)
    bench.add("bank", quick=True)
    assert bench["bank"].is_provisional and bench["bank"].occurrences == 100
    bench.rename("bank", sense_with(bench, "money").key, "lender")
    full = bench.senses("bank")
    assert not full.is_provisional and (full.senses[1].name, full.senses[1].size) == ("lender", 60)


def test_evidence_after_edits_is_that_of_a_run_that_found_those_senses():
    bench = bench_of(2)
    bench.new_sense("bank", ids(bench, "blood"))
    found = induce("corpus", words=["bank"], preset=clusters(3), runtime=ONE_JOB)["bank"]
    edited = sorted(bench["bank"].senses, key=lambda sense: -sense.size)
    for field in ("size", "share", "collocates", "sketch", "spread"):
        assert [getattr(sense, field) for sense in edited] == [getattr(sense, field) for sense in found.senses]
    assert sorted((sense.is_edited, sense.stability) for sense in edited) == [(False, 1), (True, None), (True, None)]
    assert bench["bank"].branches == [] and all("blood" in u.text for u in bench["bank"].examples(edited[2], 3))


def test_an_entry_is_finished_and_every_reader_shows_it():
    bench = bench_of()
    river, money, blood = (sense.key for sense in bench["bank"].senses)
    chosen, dropped = ids(bench, "money")[:4], ids(bench, "river")[:2]
    bench.rename("bank", money, "store")
    bench.define("bank", money, "=a place <that> keeps things")
    bench.set_pos("bank", money, "n.")
    bench.nest("bank", blood, money)
    bench.rename("bank", "2a", "of blood")
    bench.choose_examples("bank", money, chosen[::-1])
    bench.discard("bank", dropped)
    bench.reorder("bank", [money, river])
    texts = {line.id: line.text for line in bench.lines("bank")}

    first, second = exported()
    assert (first["sense"], first["name"], first["pos"], first["usages"], second["usages"]) == (
        "1",
        "store",
        "n.",
        "30",
        "22",
    )
    assert first["definition"] == "'=a place <that> keeps things" and first["subsenses"].startswith("1a. of blood (12)")
    assert [first[f"example_{n}"] for n in (1, 2, 3, 4)] == [texts[name] for name in chosen[::-1]]
    assert read_rows("out/senses.csv") == [first, second] and "of blood" in Path("out/report.html").read_text("utf-8")
    sense = etree.fromstring(export("out", "tei").encode()).find(".//{*}sense")
    assert (sense.findtext("{*}def"), sense.findtext("{*}sense/{*}gloss")) == (
        "=a place <that> keeps things",
        "of blood",
    )
    rows = read_rows("out/assignments.tsv")
    assert Counter((row["cluster"], row["subsense"], row["decided"]) for row in rows) == {
        ("1", "", ""): 14, ("1", "", "judged"): 4, ("1", "1a", ""): 12, ("2", "", ""): 22, ("0", "", "discarded"): 2,
    }  # fmt: skip
    assert [row["cluster"] for row in load_result("out").assignments()] == [int(row["cluster"]) for row in rows]
    new = write("new.txt", f"{FRAMES['blood'].format('old', 'red', 'fox')}\n{texts[dropped[0]]}")
    assert [row["name"] or row["cluster"] for row in tag("out", new, runtime=ONE_JOB).assignments()] == [
        "store",
        "none",
    ]


def test_any_step_is_undone_after_a_reload_and_all_undone_is_the_result_as_found():
    bench = bench_of()
    before = {name: Path("out", name).read_bytes() for name in ("senses.csv", "assignments.tsv", "result.json.gz")}
    merged = bench.merge("bank", 3, 2)
    made = bench.new_sense("bank", ids(bench, "river")[:3], "odd")
    moved = bench.move("bank", ids(bench, "money")[0], made.sense)
    assert sizes(bench["bank"]) == [21, 29, 4]

    again = Workbench("out")
    again.undo(merged.id)
    assert sizes(bench["bank"]) == [21, 17, 12, 4]
    again.undo(made.id)
    assert sizes(bench["bank"]) == [24, 18, 12] and [step.id for step in bench.lapsed()] == [moved.id]
    assert [row["status"] for row in read_rows("out/decisions.csv")] == ["undone", "undone", "lapsed"]
    again.redo(made.id)
    assert sizes(bench["bank"]) == [21, 17, 12, 4] and not bench.lapsed()
    assert [again.undo().id, again.undo().id] == [moved.id, made.id]
    assert {name: Path("out", name).read_bytes() for name in before} == before


def test_usages_beyond_the_sample_follow_and_can_be_decided():
    bench = Workbench("large", corpus(river=150, money=130), preset=clusters(2), runtime=ONE_JOB, sample=20)
    bench.add("bank")
    assigned = ids(bench, "river", is_sampled=False)
    made = bench.new_sense("bank", assigned[:2], "apart")
    bench.merge("bank", 2, 1)
    merged, apart = bench["bank"].senses
    assert (merged.size, merged.spread["genre"]) == (278, {"money": 130, "river": 148})
    assert apart.spread["genre"] == {"river": 2} and exported("large")[1]["example_2"]
    assert Counter(row["cluster"] for row in read_rows("large/assignments.tsv")) == {"1": 278, "3": 2}
    assert ids(bench, "", sense=made.sense) == assigned[:2]


def test_an_attribute_that_is_named_like_a_column_is_still_counted():
    path = Path(corpus(), "a.jsonl")
    path.write_text(path.read_text().replace("genre", "kind"))
    bench = Workbench("out", "corpus", preset=clusters(3), runtime=ONE_JOB)
    bench.add("bank")
    bench.merge("bank", 3, 2)
    assert bench["bank"].senses[1].spread["kind"] == {"blood": 12, "money": 18}


@pytest.mark.parametrize("version", [2, 3])
def test_repeats_follow_the_line_that_stands_for_them(version):
    notices = "".join(f"Copyright {year} by the bank, all rights reserved.\n" for year in range(1990, 1995))
    write("corpus/notices.txt", notices)
    bench = bench_of(4)
    if version == 2:
        content = json.loads(gzip.decompress(Path("out/result.json.gz").read_bytes())) | {"version": 2}
        del content["words"][0]["repeats"]
        write("out/result.json.gz", gzip.compress(json.dumps(content).encode()))
    (line,) = ids(bench, "Copyright", copies=5)
    bench.discard("bank", line)
    assert [row["cluster"] for row in read_rows("out/assignments.tsv") if "Copyright" in row["text"]] == ["0"] * 5


def test_decisions_survive_new_words_and_new_text():
    bench = bench_of()
    odd = ids(bench, "river")[0]
    text = next(line.text for line in bench.lines("bank") if line.id == odd)
    bench.rename("bank", 3, "of blood")
    bench.move("bank", odd, 2)
    bench.define("bank", 2, "lender")
    Path("corpus/a.jsonl").rename("corpus/z.jsonl")
    corpus("corpus/b.jsonl", first=100, blood=40, money=2)
    word = rerun(3, words=["bank", "money"], sample=50)["bank"]
    assert [(sense.size, sense.name == "of blood", sense.definition) for sense in word.senses] == [
        (52, True, ""), (23, False, ""), (21, False, "lender"),
    ]  # fmt: skip
    assert [line.sense for line in bench.lines("bank") if line.text == text] == [word.senses[2].key]
    assert not bench.lapsed() and [row["usages"] for row in read_rows("out/senses.csv")][:3] == ["52", "23", "21"]


def test_named_senses_survive_a_model_that_lumps_them_and_merged_ones_a_model_that_splits_them():
    bench = bench_of()
    for number, name in enumerate(["riverside", "lender", "of blood"], 1):
        bench.rename("bank", number, name)
    assert {sense.name: sense.size for sense in rerun(1)["bank"].senses} == {
        "riverside": 24,
        "lender": 18,
        "of blood": 12,
    }
    bench.merge("bank", sense_with(bench, "blood").key, sense_with(bench, "money").key)
    assert {sense.name: sense.size for sense in rerun(7)["bank"].senses}["lender"] == 30
    assert not bench.lapsed()


def test_a_merge_takes_in_only_what_the_lexicographer_saw():
    bench = bench_of(1)
    bench.rename("bank", 1, "all")
    assert [sense.name == "all" for sense in rerun(3)["bank"].senses] == [True, False, False]
    bench.merge("bank", 3, 1)
    assert sizes(bench["bank"]) == [36, 18]


def test_new_lines_join_a_sense_that_was_made_by_hand_once_a_model_finds_it():
    bench = bench_of(1)
    bench.new_sense("bank", ids(bench, "blood"), "of blood")
    corpus("corpus/b.jsonl", first=100, blood=5)
    assert [(sense.size, sense.name == "of blood") for sense in rerun(3)["bank"].senses] == [
        (24, False),
        (18, False),
        (17, True),
    ]


def test_what_no_longer_applies_is_listed_and_applies_again_when_its_text_returns(caplog):
    bench = bench_of()
    bench.rename("bank", 3, "of blood")
    bench.discard("bank", [ids(bench, "blood")[0], ids(bench, "river")[0]])
    corpus(river=24, money=18)
    assert sizes(rerun(2)["bank"]) == [23, 18] and "Renamed" in caplog.text
    assert [step.problem[:22] for step in bench.lapsed()] == ["The sense has no lines", "1 of its 2 lines are n"]
    rerun(2, words=["money"])
    assert {step.problem for step in bench.lapsed()} == {"The result no longer has this word."}
    corpus()
    assert [(s.name, s.size) for s in rerun(3)["bank"].senses][2] == ("of blood", 11) and not bench.lapsed()


def test_a_line_is_known_when_its_ids_shift_and_its_context_grows():
    texts = [
        FRAMES[sense].format(a, "old", "fox") for sense in ("river", "money") for a in ("red", "big", "shy", "fat")
    ]
    table = write_rows("t.csv", [{"id": n, "word": "bank", "text": text} for n, text in enumerate(texts)])
    bench = Workbench("out", table, preset=clusters(2), runtime=ONE_JOB)
    bench.add("bank")
    bench.discard("bank", "1")
    rows = [{"id": n, "word": "bank", "text": f"It rained.  {text} So there."} for n, text in enumerate(texts[::-1])]
    result = induce(write_rows("t.csv", rows), "out", preset=clusters(2), overwrite=True, runtime=ONE_JOB)
    assert [row["id"] for row in result.assignments() if row["cluster"] == 0] == ["6"]


def test_a_copy_of_a_result_takes_its_decisions_along():
    bench_of().merge("bank", 3, 2)
    load_result("out").save("copy")
    copy = Workbench("copy")
    assert sizes(copy["bank"]) == [24, 30]
    copy.undo()
    assert sizes(copy["bank"]) == [24, 18, 12] and sizes(load_result("out")["bank"]) == [24, 30]


def test_period_shares_and_changes_follow_decisions():
    novel(corpus(), "out", words=["bank"], preset=clusters(3), runtime=ONE_JOB)
    bench = Workbench("out", runtime=ONE_JOB)
    assert [row["gained"] for row in read_rows("out/changes.csv")] == ["1"]
    change = bench["bank"].change
    bench.judge("bank", 3, "accepted")
    assert [(row["cluster"], row["verdict"]) for row in read_rows("out/candidates.csv")][0] == ("3", "accepted")
    assert exported(format="candidates") == read_rows("out/candidates.csv") and exported()[2]["verdict"] == "accepted"
    novel("corpus", "out", words=["bank"], preset=clusters(3), runtime=ONE_JOB, overwrite=True)
    assert read_rows("out/candidates.csv")[0]["verdict"] == "accepted"
    bench.merge("bank", 3, 2)
    assert [(row["cluster"], row["usages"]) for row in read_rows("out/shares.csv")][3:] == [
        ("2", "6"),
        ("2", "6"),
        ("2", "18"),
    ]
    assert [row["gained"] for row in read_rows("out/changes.csv")] == ["0"] and 0 < bench["bank"].change < change
    assert bench.senses("the").senses[0].link.periods.keys() == {"1", "2", "3"}
    assert len(read_rows("out/changes.csv")) == 2


def test_a_candidate_is_identified_with_a_sense_of_the_dictionary():
    entries = [{"word": "bank", "sense": name, "gloss": FRAMES[name].format("", "", "")} for name in ("river", "money")]
    novel(corpus(), "out", words=["bank"], dictionary=write_rows("d.csv", entries), preset=clusters(3), runtime=ONE_JOB)
    bench = Workbench("out")
    bench.judge("bank", 3, "known", "money")
    assert {row["sense"] for row in read_rows("out/assignments.tsv") if "blood" in row["text"]} == {"money"}
    assert etree.fromstring(export("out", "tei").encode()).findtext(".//{*}note[@type='verdict']") == "known money"
    with pytest.raises(SpecError, match="no sense 'tilt'"):
        bench.judge("bank", 3, "known", "tilt")
    for word in ("reed", "surgery"):
        assert bench.senses(word).lacks_entry
    bench.rename("reed", 1, "grass")
    assert Path("out/missing-entries.txt").read_text() == "reed\nsurgery\n"
    Path("d.csv").unlink()
    assert Workbench("out").queue("bank", 1)
    with pytest.raises(InputError, match="dictionary is no longer"):
        Workbench("out").add("money")


@pytest.mark.parametrize(
    ("decide", "message"),
    [
        (lambda bench: bench.move("bank", ["x"], 1), "no line with the id x"),
        (lambda bench: bench.rename("bank", 9, "x"), "no sense '9'"),
        (lambda bench: bench.rename("bonk", 1, "x"), "Did you mean 'bank'"),
        (lambda bench: bench.rename("bank", 1, "x" * 501), "may have 500"),
        (lambda bench: bench.merge("bank", 1, 1), "one sense already"),
        (lambda bench: bench.nest("bank", 1, 1), "under itself"),
        (lambda bench: bench.discard("bank", ids(bench, "")), "at least one line"),
        (lambda bench: bench.judge("bank", 1, "acepted"), "Did you mean 'accepted'"),
        (lambda bench: bench.undo(), "nothing to undo"),
    ],
)
def test_a_refused_decision_leaves_no_trace(decide, message):
    bench = bench_of()
    with pytest.raises(SpecError, match=message):
        decide(bench)
    assert bench.history() == []


def test_a_stale_client_follows_a_merge_but_cannot_rename_the_survivor():
    bench = bench_of()
    stale = bench["bank"].senses[2].key
    Workbench("out").merge("bank", 3, 2)
    bench.move("bank", ids(bench, "river")[0], stale)
    assert sizes(bench["bank"]) == [23, 31]
    with pytest.raises(SpecError, match="was merged into"):
        bench.rename("bank", stale, "of blood")
