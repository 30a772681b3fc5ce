"""The served page, in Chromium."""

import csv
import io
import time
from pathlib import Path

import psutil
from browsers import MARKUP, SERIAL, judged_word, listed, stored, tab_of
from held import Held
from helpers import write
from planted import corpus
from playwright.sync_api import expect

from senseweave import induce, register
from senseweave.tasks.workbench import Workbench


def choose(tab, button, *items):
    tab.get_by_role("button", name=button, exact=True).click()
    for item in items:
        tab.get_by_role("menuitem", name=item).click()


def exported(tab, item):
    with tab.expect_download() as download:
        choose(tab, "Export", item)
    return Path(download.value.path()).read_text("utf-8-sig")


def card(tab, number):
    return tab.get_by_role("region", name=f"Sense {number}", exact=True)


def colour(tab, number):
    return card(tab, number).evaluate("card => getComputedStyle(card).borderLeftColor")


def test_an_entry_is_finished_in_one_tab_and_followed_in_another(page, served, cell):
    address = served()
    other, tab = page(address), page(address)
    prison = colour(tab, 2)
    other.get_by_label("Definition of 1", exact=True).fill("the unit of")
    tab.get_by_label("Name of 2").fill(MARKUP)
    tab.get_by_role("button", name="Edit 2").click(delay=300)  # the name is saved between the press and the release
    tab.get_by_role("menuitem", name="Move up").click()
    expect(tab.get_by_label("Name of 1", exact=True)).to_have_value(MARKUP)
    assert colour(tab, 1) == prison
    expect(other.get_by_label("Name of 1", exact=True)).to_have_value(MARKUP)
    other.keyboard.type(" life\n")  # the draft and the focus have moved with their sense
    expect(tab.get_by_label("Definition of 2", exact=True)).to_have_value("the unit of life")

    choose(tab, "Edit 3", "Make it a subsense of…", MARKUP)
    expect(card(tab, 1).locator(".subsenses")).to_contain_text("6 usages")
    choose(tab, "Part of speech of 1", "adjective")
    example = card(tab, 2).locator(".example").nth(1)
    sentence = example.locator("blockquote > span").text_content()
    example.get_by_role("button").click()
    expect(card(other, 2).locator("[aria-pressed=true]")).to_have_count(1)
    rows = list(csv.DictReader(io.StringIO(exported(other, "spreadsheet"))))
    first, second = (next(row for row in rows if row["sense"] == number) for number in "12")
    assert (first["name"], first["usages"], first["pos"]) == (MARKUP, "11", "ADJ")
    assert (second["definition"], second["example_1"]) == ("the unit of life", sentence)
    assert "the unit of life" in exported(other, "TEI") and "the unit of life" in exported(other, "read-only")

    tab.reload()
    tab_of(tab, "History")
    tab.get_by_role("listitem").filter(has_text="Nested").get_by_role("button", name="Undo").click()
    expect(other.locator("#phrase textarea").first).to_have_value("cell phone")
    expect(card(other, 1)).to_contain_text("adjective")
    tab.locator("#history").get_by_role("button", name="Redo").click()
    expect(other.locator("#phrase")).to_have_count(0)


def test_the_keyboard_and_an_input_method_in_a_narrow_window(page, served, cell):
    tab = page(served())
    tab.set_viewport_size({"width": 360, "height": 700})

    def fits():
        return tab.evaluate("document.documentElement.scrollWidth <= 360")

    tab.get_by_role("button", name="Edit 2").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter", "ArrowDown"):
        tab.keyboard.press(key)
    expect(tab.get_by_role("menuitem", name="Make it a subsense")).to_be_focused()
    assert fits()
    tab.keyboard.press("Escape")
    name, keys = tab.get_by_label("Name of 2"), tab.context.new_cdp_session(tab)
    name.fill("")
    keys.send("Input.imeSetComposition", {"text": "どくぼう", "selectionStart": 4, "selectionEnd": 4})
    keys.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    with Workbench("out") as bench:
        bench.rename("cell", 1, "a redraw in mid-word")
    expect(tab.get_by_label("Name of 1", exact=True)).to_have_value("a redraw in mid-word")
    keys.send("Input.insertText", {"text": "独房"})
    tab.keyboard.press("Enter")
    expect(tab.locator(".notice")).to_contain_text("as “独房”")
    assert len(Workbench("out").history()) == 2

    tab_of(tab, "Concordance")
    tab.locator(".line").first.focus()
    for key in ("ArrowDown", "Space", "Shift+ArrowDown", "Shift+ArrowDown"):
        tab.keyboard.press(key)
    expect(tab.get_by_role("toolbar")).to_contain_text("3 selected")
    assert fits()
    tab.keyboard.press("2")
    expect(tab.locator(".line .number")).to_contain_text(["1a", "2", "2", "2", "1a"])
    expect(tab.get_by_role("toolbar")).to_have_count(0)
    tab.keyboard.press("x")
    expect(tab.locator("#count")).to_have_text("65 of 66 lines")
    tab.keyboard.press("n")  # the line that has taken its place
    expect(tab.locator(".headword")).to_contain_text("3 senses in 65 usages · 1 discarded")
    tab.keyboard.press("Control+z")
    expect(tab.locator(".headword")).to_contain_text("2 senses")
    for title in ("Senses", "Spread", "Map", "History"):
        tab_of(tab, title)
        assert fits(), title


def test_the_concordance_combines_search_filters_and_sorting(page, served, three_periods):
    tab = page(served(), "word=cell&tab=lines")
    expect(tab.locator("#count")).to_have_text("110 lines")
    everything = listed(tab)
    tab.get_by_role("button", name="Next page").click()
    expect(tab.locator(".line")).to_have_count(10)
    everything += listed(tab)
    tab.get_by_label("Search the lines").fill("lock")
    expect(tab.locator(".text .hit")).to_have_text(["locked"] * 30)
    tab.get_by_label("period").select_option("1950")
    tab.get_by_label("genre").select_option("news")
    expect(tab.locator("#count")).to_have_text("5 of 110 lines")
    tab.locator(".chip.group").first.click()
    expect(tab.locator("#count")).to_have_text("0 of 110 lines")
    tab.get_by_role("button", name="Clear filters").click()
    for side, key in (("left", lambda parts: parts[0].split()[::-1]), ("right", lambda parts: parts[1].split())):
        tab.get_by_label("sort by").select_option(label=f"{side} context")
        wanted = sorted(everything, key=lambda text: key(text.lower().replace(",", "").split("cell")))
        expect(tab.locator(".line .text")).to_have_text(wanted[:100])


def test_a_scan_of_hundreds_of_words_lists_every_candidate_and_keeps_verdicts(page, served):
    new = [{"is_new": True, "novelty": 1 - n / 1000} for n in range(600)]
    stored([judged_word(f"w{n:03}", {}, new[2 * n], new[2 * n + 1]) for n in range(300)])
    tab = page(served())
    findings = tab.locator("#candidates .finding")
    expect(tab.locator("#candidates .more")).to_contain_text("Showing 50 of 600")
    findings.nth(0).get_by_role("button", name="Accept").click()
    findings.nth(1).get_by_role("button", name="Reject").click()
    tab.locator("#candidates").get_by_role("button", name="Show all").click()
    findings.nth(599).get_by_role("button", name="It is sense…").click()
    tab.get_by_role("menuitem", name="gloss 2").click()
    expect(tab.locator("#done")).to_have_text("3 of 600 judged")
    expect(tab.locator("nav a", has_text="w000")).to_have_text("w000judged")
    tab.get_by_label("show").select_option(label="rejected or known")
    expect(findings.locator(".flag")).to_have_text(["rejected", "is dictionary sense 2"])
    rows = csv.DictReader(io.StringIO(exported(tab, "verdicts")))
    verdicts = {(row["name"], row["verdict"], row["verdict_entry"]) for row in rows if row["verdict"]}
    assert verdicts == {("w000 2", "accepted", ""), ("w000 3", "rejected", ""), ("w299 3", "known", "2")}


def test_a_kill_in_mid_edit_loses_no_decision_and_says_what_was_not_saved(page, command, cell):
    process, address = command("out")
    tab = page(address)
    choose(tab, "Edit 3", "Merge into…", "dungeon")
    expect(tab.locator(".notice")).to_contain_text("Merged")
    tab.get_by_label("Name of 2").fill("half a na")
    process.kill()
    process.wait()
    tab.keyboard.press("Enter")
    expect(tab.locator(".notice")).to_contain_text("This was not saved")
    expect(tab.locator(".lost")).to_contain_text("The server is not answering")
    expect(tab.get_by_label("Name of 2")).to_have_value("half a na")

    process, address = command("out")
    tab = page(address)
    expect(card(tab, 2)).to_contain_text("11 usages")
    tab.get_by_role("button", name="Undo the latest").click()
    expect(card(tab, 2)).to_contain_text("5 usages")
    tab.get_by_label("Name of 2").fill("saved on the way out")
    tab.keyboard.press("Enter")
    expect(tab.locator(".notice")).to_contain_text("Renamed")
    process.terminate()
    assert process.wait() == 0 and "saved on the way out" in Path("out/report.html").read_text("utf-8")


def test_decisions_that_no_longer_apply_are_listed(page, served, cell, method):
    tab = page(served(), "word=cell&tab=lines")
    tab.locator(".kwic", has_text="comic").click()
    tab.get_by_role("button", name="Discard", exact=True).click()
    expect(tab.locator("#count")).to_have_text("65 of 66 lines")
    induce(corpus(tissue=30, prison=9), "out", words=["cell"], preset=method, runtime=SERIAL, overwrite=True)
    expect(tab.locator("#count")).to_have_text("39 lines")
    tab.get_by_role("link", name="See which").click()
    expect(tab.locator("#lapsed li")).to_contain_text(["Discarded 1 line"])
    tab.locator("input[type=file]").set_input_files(write("edits.json", "{}"))
    expect(tab.get_by_role("alert")).to_contain_text("not a senseweave-edits file")


def test_a_word_on_demand_with_more_usages_than_the_sample(page, served, method):
    register(Held)
    hold = write("hold", "")
    tab = page(served(corpus(tissue=200, prison=100), preset=method | {"views": {"topics": Held()}}, sample=120))
    tab.get_by_label("Look up any word").fill("sell")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("Near matches: cell")
    tab.get_by_label("Look up any word").fill("cell")
    tab.keyboard.press("Enter")
    expect(tab.locator("#count")).to_have_text("300 lines")
    expect(tab.locator("#job")).to_contain_text("first senses")
    expect(tab.locator(".chip.group")).to_have_count(2)
    expect(tab.locator("#count")).to_have_text("300 lines")
    tab_of(tab, "Senses")
    tab.get_by_label("Name of 2").fill("named early")
    while not (Path("stuck").exists() and (stuck := Path("stuck").read_text())):
        assert tab.locator("#job progress").is_visible()
    tab.get_by_role("button", name="Cancel").click()
    expect(tab.get_by_role("button", name="Read all the lines")).to_be_visible()
    for _ in range(300):
        if not psutil.pid_exists(int(stuck)):
            break
        time.sleep(0.1)
    assert not psutil.pid_exists(int(stuck))

    hold.unlink()
    tab.get_by_role("button", name="Read all the lines").click()
    expect(tab.locator(".headword")).to_contain_text("2 senses in 300 usages")
    expect(tab.locator("#job")).to_have_count(0)
    expect(tab.get_by_label("Name of 2")).to_have_value("named early")
    card(tab, 1).get_by_role("button", name="200 usages").first.click()
    tab.get_by_role("button", name="Select all").click()
    choose(tab, "Move to", "named early")
    expect(tab.locator(".headword")).to_contain_text("1 sense in 300 usages")


def test_corrections_teach(page, served, cell):
    with Workbench("out") as bench:
        bench.merge("cell", 2, 1)
    tab = page(served(), "word=cell&tab=lines")
    tab.locator(".kwic", has_text="prison").first.click()
    tab.get_by_role("button", name="More like these").click()
    expect(tab.get_by_role("button", name="most like the 1 line you chose")).to_be_visible()
    assert ["prison" in text for text in listed(tab)[:5]] == [True] * 4 + [False]
    tab.locator(".kwic").nth(0).click()
    tab.locator(".kwic").nth(1).click(modifiers=["Shift"])
    choose(tab, "Move to", "A new sense")
    expect(tab.locator(".headword")).to_contain_text("2 senses")

    tab_of(tab, "Review")
    asked = tab.locator(".review[aria-busy=false]")
    skipped, judged = (each.line.id for each in Workbench("out").queue("cell")[:2])
    expect(asked).to_have_attribute("data-id", skipped)
    tab.keyboard.press("s")
    expect(asked).to_have_attribute("data-id", judged)
    tab.keyboard.press("1")
    expect(tab.locator("#judged")).to_have_text("3 lines judged")
    assert [line.state for line in Workbench("out").lines("cell") if line.id == judged] == ["judged"]
    tab.get_by_role("button", name="Undo the latest").click()
    tab.get_by_role("button", name="Re-sort the rest").click()
    expect(tab.locator(".notice")).to_contain_text("Re-sorted the rest")
    tab_of(tab, "Senses")
    choose(tab, "Edit 1", "Split in two")
    expect(tab.locator("#senses > .card")).to_have_count(3)
    prison = {line.sense for line in Workbench("out").lines("cell") if "prison" in line.text}
    assert prison == {Workbench("out")["cell"].proper_senses[1].key}
