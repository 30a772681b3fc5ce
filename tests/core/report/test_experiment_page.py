"""The reports of `run`, in Chromium."""

import pytest
from browsers import MARKUP
from helpers import ENGLISH, SAMPLE, read_rows
from playwright.sync_api import expect

from senseweave import Metric, register, run

SPEC = {
    "data": SAMPLE / "homonyms.tsv",
    "pipeline": {
        "views": {"near": "adjacent", "topic": {"use": "association", "weighting": "ppmi"}},
        "clusterer": {"use": "agglomerative", "linkage": "average"},
        "stop": {"use": "cluster-count", "clusters": 3},
    },
    "grid": {"normalizer": ["none", "z-score"], "combiner": ["max", "mean"]},
    "compare": {"metrics": ["ari", "purity"], "seeds": 1},
}


@pytest.fixture
def phone(page):
    def narrow():
        tab = page()
        tab.set_viewport_size({"width": 360, "height": 740})
        return tab

    return narrow


def fits(tab):
    return tab.evaluate("document.documentElement.scrollWidth <= 360")


def test_the_comparison(phone, fresh_registry):
    @register
    class Awkward(Metric):
        def score(self, answers):
            return 0.563492

    extra = {
        "compare": {"metrics": ["ari", "purity", "awkward"], "seeds": 1},
        "published": {"none / mean": {"ari": 0.4321}},
        "outside": {MARKUP: {"scores": {"ari": 0.99}}},
    }
    scores = run(SPEC | extra, "out").scores
    tab = phone()
    rows = tab.locator("#ranking tbody tr")
    expect(rows.first).to_contain_text(f"{MARKUP} published")
    own = rows.filter(has_text="none / mean").locator("td")
    expect(own.nth(1)).to_have_text(f"{scores['none / mean']['ari']:.3f}†")
    expect(own.nth(8)).to_have_text("0.432")
    expect(tab.locator(".heat td[title='z-score / max']")).to_have_text(f"{scores['z-score / max']['ari']:.3f}")
    expect(tab.locator("#contributions tr")).to_have_count(4)
    tab.locator("#words summary", has_text="plant").click()
    expect(tab.locator("#words mark")).to_have_count(24)
    tab.get_by_text("Resolved spec").click()
    assert fits(tab)

    tab.get_by_label("Metric").select_option("purity")
    assert scores["singletons"]["purity"] == 1
    expect(rows.nth(5)).to_contain_text("singletons trivial")
    tab.get_by_label("Metric").select_option("awkward")
    expect(rows.first.locator("b")).to_have_text("0.563")
    tab.get_by_label("Metric").select_option("clusters")
    expect(tab.locator("#ranking thead")).not_to_contain_text("won")
    expect(tab.locator("#words")).not_to_contain_text("wins")
    expect(tab.locator(".win, .loss")).to_have_count(0)


def test_several_data_sets(phone):
    suite = run(SPEC | {"data": None, "datasets": {"large": SPEC["data"], "small": read_rows(ENGLISH)}}, "out")
    tab = phone()
    cells = tab.locator("#sets tbody tr", has_text="z-score / max").locator("b")
    expect(cells).to_have_text(
        [f"{each.scores['z-score / max']['ari']:.3f}" for each in (suite["large"], suite["small"], suite)]
    )
    assert fits(tab)
    tab.get_by_role("link", name="small").click()
    expect(tab.locator("main > p").first).to_contain_text("Too few words")
