"""report.html of `induce` and `novel`, in Chromium."""

import json
import re
from pathlib import Path

from browsers import MARKUP, judged_word, listed, stored, tab_of
from helpers import JAPANESE, ROOT, read_rows, write, write_rows
from playwright.sync_api import expect

from senseweave import induce, load_result
from senseweave.report.senses_page import senses_page
from senseweave.tasks.workbench import Workbench

THREE = {"views": ["local", "association"], "stop": {"use": "cluster-count", "clusters": 3}, "combiner": "mean"}


def test_reading_searching_and_cutting(page):
    rows = read_rows(JAPANESE)
    rows[0]["text"] = MARKUP + rows[0]["text"]
    induce(write_rows("usages.csv", rows), "out", preset=THREE)
    tab = page()
    tab.get_by_role("link", name="積む").click()
    expect(tab.locator("h1 :lang(ja)")).to_have_text("積む")
    tab_of(tab, "Concordance")
    tab.get_by_label("Search the lines").fill("onerror")
    expect(tab.locator(".line .text")).to_contain_text([MARKUP])
    expect(tab.locator(".text .hit")).to_have_text(["onerror"])
    for absent in ("error", "usages"):  # a part of a word, and the lines' source
        tab.get_by_label("Search the lines").fill(absent)
        expect(tab.locator("#count")).to_have_text("0 of 15 lines")
    tab_of(tab, "Map")

    def colours():
        return len(set(tab.locator("#map circle").evaluate_all("points => points.map(p => p.getAttribute('fill'))")))

    before = colours()
    tab.get_by_label("Cut", exact=True).fill("6")
    finer = colours()
    tab.get_by_label("Colour by the input's own tags").check()
    assert (before, finer, colours()) == (3, 6, 2)


def test_collocates_subsenses_spread_and_parts_of_the_tree_lead_to_exactly_their_lines(page, cell):
    tab = page()
    expect(tab.locator("#senses .card")).to_have_count(2)
    expect(tab.locator("#phrase h3")).to_have_text("cell phone")
    expect(tab.locator("#name")).to_contain_text("4 usages")
    for number, collocate in enumerate(cell.senses[0].sketch[:3]):
        chip = tab.locator(".card").first.locator(".sketch .chip").nth(number)
        expect(chip).to_have_text(f"{collocate.word} {collocate.count}")
        chip.click()
        expect(tab.locator(".line")).to_have_count(collocate.count)
        assert all(collocate.word in text for text in listed(tab))
        tab_of(tab, "Senses")
    tab.locator(".subsenses").get_by_role("button", name="20 usages").click()
    expect(tab.locator(".line .number")).to_have_text(["1b"] * 20)
    tab_of(tab, "Spread")
    assert tab.locator(".spread tbody tr").first.locator("td").all_inner_texts()[1:] == ["50", ""]
    tab.get_by_role("button", name="6", exact=True).click()
    expect(tab.locator(".line .text")).to_contain_text(["cell phone"] * 6)
    tab_of(tab, "Map")
    tab.get_by_label("Cut", exact=True).fill("6")
    tab.get_by_label("Cut", exact=True).fill("5")
    expect(tab.locator("#parts button")).to_have_text(["50 lines", "6 lines", "5 lines", "4 lines", "1 line"])
    tab.get_by_role("button", name="5 lines").click()
    expect(tab.locator(".line .text")).to_contain_text(["prison"] * 5)


def test_the_copy_shows_the_decisions_and_cannot_edit(page, cell):
    with Workbench("out") as bench:
        bench.rename("cell", 2, MARKUP)
        bench.define("cell", 2, "a room in a prison")
        bench.merge("cell", 3, 2)
    tab = page()
    expect(tab.get_by_role("region", name="Sense 2")).to_contain_text(f"{MARKUP}edited")
    expect(tab.locator(".definition")).to_have_text("a room in a prison")
    expect(tab.get_by_role("region", name="Sense 2")).to_contain_text("11 usages")
    expect(tab.locator("textarea, [aria-haspopup]")).to_have_count(0)
    assert "fetch(" not in Path("out/report.html").read_text("utf-8")


def test_three_periods_and_a_lost_sense(page, three_periods):
    tab = page()
    expect(tab.locator("#lost .finding")).to_contain_text(["1850: 67% → 1950: 25% → 2000: 0%"])
    expect(tab.locator("#candidates .finding")).to_contain_text(["battery"])
    tab.locator("#lost").get_by_role("link", name="cell").click()
    expect(tab.locator("#shares .period")).to_have_text(["1850", "1950", "2000"])
    expect(tab.locator("#shares circle")).to_have_count(9)
    prison = tab.locator(".card", has_text="lost over time").locator(".in-period")
    expect(prison).to_contain_text(["185020 of 30 usages", "195010 of 40 usages", "2000None of 40 usages"])
    expect(prison.nth(1).locator("blockquote")).to_contain_text(["1950-prison"] * 2)
    prison.nth(1).get_by_role("button").click()
    tab.get_by_label("genre").select_option("novel")
    expect(tab.locator(".line .source")).to_have_text([re.compile("^1950-prison-[13579];.*")] * 5)


def test_what_novel_found_is_said_as_what_it_is(page):
    phrase = {"kind": "phrase", "is_new": True, "own_entry": {"id": "9", "gloss": "to panic", "headword": "lose it"}}
    words = [
        judged_word("lose", {"confidence": 0.9}, {"confidence": 0.4}, phrase, fitting=(4, 0, 1, None)),
        judged_word("selfie", {}, fitting=(), lacks_entry=True),
    ]
    write("out/report.html", senses_page(stored(words)))
    tab = page()
    expect(tab.locator(".callout")).to_contain_text("No group among the 8 usages of 2 words")
    expect(tab.locator("#candidates")).to_have_count(0)
    expect(tab.locator("#weakest .finding")).to_contain_text(["40% sure", "90% sure"])
    expect(tab.locator("#missing .word")).to_have_text(["selfie"])
    expect(tab.locator("#apart .note")).to_have_text(["a phraseThe dictionary lists it: lose it to panic"])
    expect(tab.locator("#unseen .gloss")).to_have_text(["2 gloss 2"])
    tab.locator("#unseen a").click()
    expect(tab.locator("#dictionary .pair:not(.heads) > :last-child")).to_contain_text(
        ["lose in group 1a", "not seen in the corpus It fits none of the 6 usages", "may fit 1 of the 6", "may still"]
    )
    expect(tab.get_by_text("not seen in the corpus")).to_have_count(1)


def test_edits_that_an_older_report_left_in_the_browser_are_recovered(page, cell):
    edits = {"format": "senseweave-edits", "version": 1, "result": load_result("out").saved.id}
    edits["words"] = {"cell": {"moves": {}, "merges": {}, "names": {"2": "dungeon"}}}
    tab = page()
    tab.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [f"senseweave {edits['result']}", json.dumps(edits)]
    )
    tab.reload()
    tab.get_by_role("button", name="Hide this note").click()
    tab.reload()
    tab.get_by_role("link", name="Edits in this browser").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download edits.json").click()
    with Workbench("out") as bench:
        bench.import_edits(download.value.path())
        assert bench["cell"].senses[1].name == "dungeon"


def test_a_result_of_version_1_still_makes_a_page(page):
    load_result(ROOT / "tests/stored/version-1").save("out")
    expect(page().locator(".card").get_by_text("muddy", exact=True)).to_be_visible()
