"""The report of induced senses, in Chromium."""

import pytest
from helpers import ENGLISH, JAPANESE, ROOT, read_rows, write, write_rows
from planted import PIPELINE, corpus
from playwright.sync_api import expect

from senseweave import Runtime, export, induce, load_result, novel

MARKUP = "</script><img src=x onerror=alert(1)><!--"
THREE = {"views": ["local", "association"], "stop": {"use": "cluster-count", "clusters": 3}, "combiner": "mean"}


def test_reading_searching_and_cutting(page):
    rows = read_rows(JAPANESE)
    rows[0]["text"] = MARKUP + rows[0]["text"]
    induce(write_rows("usages.csv", rows), "out", preset=THREE)
    tab = page()
    tab.get_by_role("link", name="積む").click()
    expect(tab.locator("#map circle")).to_have_count(15)
    expect(tab.locator("h1 :lang(ja)")).to_have_text("積む")
    tab.get_by_label("Search").fill("onerror")
    expect(tab.locator(".line summary")).to_have_count(1)
    expect(tab.locator(".line summary")).to_contain_text(MARKUP)

    def colours():
        return len(set(tab.locator("#map circle").evaluate_all("points => points.map(p => p.getAttribute('fill'))")))

    before = colours()
    tab.get_by_label("Cut", exact=True).fill("6")
    finer = colours()
    tab.get_by_label("Colour by gold sense").check()
    assert (before, finer, colours()) == (3, 6, 2)


def test_edits_made_in_the_page_reach_the_export(page):
    induce(ENGLISH, "out", words=["bank"], preset=THREE)
    tab = page()
    tab.get_by_label("Name of sense 1").fill(MARKUP)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("button", name="Undo")).to_be_enabled()
    tab.get_by_label("Name of sense 2").fill("a sense after all")
    tab.keyboard.press("Enter")
    expect(tab.locator(".card")).to_have_count(2)
    tab.get_by_label("Merge sense 3").select_option("1")
    tab.get_by_label("Move to sense").first.select_option(label="a new sense")
    tab.get_by_label("Merge sense 2").select_option("1")
    tab.get_by_role("button", name="Undo").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Save edits").click()
    download.value.save_as("out/edits.json")
    tab.reload()
    sizes = [text.split()[0] for text in tab.locator(".card > p.muted").all_inner_texts()]
    export("out", out="senses.csv")
    rows = read_rows("senses.csv")
    assert [(row["sense"], row["usages"]) for row in rows] == list(zip("124", sizes, strict=True))
    assert rows[0]["name"] == MARKUP and sizes[2] == "1"


def test_candidates_and_unseen_dictionary_senses(page):
    dictionary = write("mine.csv", "word,gloss\nbank,a company that keeps money and makes a loan\nbank,zzz\n")
    novel(ENGLISH, "out", words=["bank", "run"], dictionary=dictionary, preset=THREE)
    tab = page()
    expect(tab.locator("#candidates")).to_contain_text("run")
    tab.locator("nav").get_by_role("link", name="bank").click()
    expect(tab.locator("#dictionary tbody tr").first).to_contain_text("usages")
    expect(tab.locator("#dictionary tbody tr").last).to_contain_text("not seen in the corpus")


@pytest.fixture
def entry():
    path = corpus(tissue=30, blood=20, prison=5, phone=6, name=4, odd=1)
    return induce(path, "out", words=["cell"], preset=PIPELINE, runtime=Runtime(jobs=1))["cell"]


def test_each_collocate_leads_to_exactly_its_lines(page, entry):
    tab = page()
    chips = tab.locator(".card").first.locator(".sketch .chip")
    sketch = entry.senses[0].sketch
    assert chips.all_text_contents() == [f"{each.word} {each.count} {each.log_dice:.1f}" for each in sketch]
    for number, collocate in enumerate(sketch):
        chips.nth(number).dispatch_event("click")
        expect(tab.locator(".line")).to_have_count(collocate.count)
        assert all(collocate.word in text for text in tab.locator(".line blockquote").all_text_contents())


def test_subsenses_phrases_names_and_spread_are_shown(page, entry):
    tab = page()
    expect(tab.locator(".card")).to_have_count(2)
    expect(tab.locator("#phrase input")).to_have_value("cell phone")
    expect(tab.locator("#name")).to_contain_text("4 usages")
    expect(tab.locator("#unclear")).to_contain_text("1 usage")
    assert tab.locator(".spread tbody tr").first.locator("td").all_inner_texts()[1:] == ["50", ""]
    tab.get_by_role("button", name="1b").click()
    expect(tab.locator(".line")).to_have_count(20)
    tab.get_by_label("Merge sense 3").select_option("1")
    expect(tab.locator("#phrase")).to_have_count(0)
    assert tab.locator(".spread tbody tr").first.locator("td").all_inner_texts()[1:] == ["50", "6"]


def test_the_slider_at_the_number_of_groups_gives_them(page, entry):
    tab = page()
    tab.get_by_label("Cut", exact=True).fill("6")
    tab.get_by_label("Cut", exact=True).fill("5")
    assert tab.locator(".legend").first.locator("> span").all_inner_texts() == [
        f"cut group {number} ({size})" for number, size in enumerate([50, 6, 5, 4, 1], 1)
    ]


def test_a_result_of_version_1_still_makes_a_page(page):
    load_result(ROOT / "tests/stored/version-1").save("out")
    tab = page()
    tab.get_by_role("button", name="muddy", exact=True).click()
    expect(tab.locator(".line")).to_have_count(20)
