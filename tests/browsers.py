"""Fixtures for tests in Chromium, and results to look at. All the text is model-written."""

import json
import os
import shutil
from pathlib import Path

import pytest
from helpers import write, write_rows
from planted import PIPELINE, Topics, TwoLevels, corpus, lines
from playwright.sync_api import expect, sync_playwright

from senseweave import Runtime, induce, novel, register
from senseweave.senses.saved import RESULT_FILE, DictionaryEntry, Link, SavedResult, SavedUsage, Sense, WordSenses

MARKUP = "</script><img src=x onerror=alert(1)><!--"
SERIAL = Runtime(jobs=1)
PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)


def program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]} on the PATH")
    return found


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    """Open an address in a new tab, or else `out/report.html`.

    The test fails on any script error, on anything that the page's policy blocks, and on a request to elsewhere.
    """
    context, faults, own = browser.new_context(), [], ["data:", "blob:"]
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    context.on("request", lambda request: request.url.startswith(tuple(own)) or faults.append(request.url))

    def open_tab(address=None, route=""):
        address = address or Path("out/report.html").absolute().as_uri()
        own.append(address.partition("?")[0].removesuffix("report.html"))
        tab = context.new_page()
        tab.goto(f"{address}#{route}")
        return tab

    yield open_tab
    context.close()
    assert faults == []


@pytest.fixture
def method(fresh_registry):
    """The planted corpus's method, under the names by which a result refers to it."""
    register(Topics)
    register(TwoLevels)
    return PIPELINE


@pytest.fixture
def cell(method):
    """Senses 1 (50 lines, with 1a and 1b) and 2 (5), then a phrase (6), a name (4) and an unclear line."""
    path = corpus(tissue=30, blood=20, prison=5, phone=6, name=4, odd=1)
    result = induce(path, "out", words=["cell"], preset=method, runtime=SERIAL)
    path.unlink()  # so that no process is started to find other words
    return result["cell"]


@pytest.fixture
def three_periods(method):
    """The prison is lost, and the battery gained."""
    counts = {
        "1850": {"prison": 20, "tissue": 10},
        "1950": {"prison": 10, "tissue": 20, "battery": 10},
        "2000": {"tissue": 10, "battery": 30},
    }
    texts = {frame: iter(lines(frame, 40)) for frame in ("prison", "tissue", "battery")}
    documents = [
        {"id": f"{period}-{frame}-{n}", "period": period, "genre": ["news", "novel"][n % 2], "text": next(texts[frame])}
        for period, own in counts.items()
        for frame, count in own.items()
        for n in range(count)
    ]
    path = write("periods.jsonl", "".join(json.dumps(document) + "\n" for document in documents))
    novel(path, "out", words=["cell"], preset=method, runtime=SERIAL)
    path.unlink()


def judged_word(name, *groups, fitting=(2, 0), **more):
    """A word of a result of `novel`, with two usages in each group. A group is the fields of its link, and a kind."""
    senses, usages = [], []
    for number, group in enumerate(groups, 1):
        kind = group.get("kind", "sense")
        link = Link(**{"entry": "1", "nearest": "1", "is_new": False, "novelty": 0.1} | group) if group else None
        senses.append(
            Sense(number=number, name=f"{name} {number}", size=2, share=1 / len(groups), kind=kind, link=link)
        )
        usages += [
            SavedUsage(id=f"{number}{end}", sense=number, text=f"{name} in group {number}{end}", start=0, end=len(name))
            for end in "ab"
        ]
    entries = [DictionaryEntry(id=str(n), gloss=f"gloss {n}", fitting=count) for n, count in enumerate(fitting, 1)]
    counts = {"occurrences": len(usages), "clustered": len(usages)}
    return WordSenses(
        word=name, lookup=name, pos="NOUN", senses=senses, usages=usages, entries=entries, **counts, **more
    )


def stored(words):
    result = SavedResult(id="made", language="en", preset="classic", pipeline={}, data={}, provenance={}, words=words)
    write(f"out/{RESULT_FILE}", result.packed())
    rows = [
        {"id": usage.id, "word": word.word, "cluster": usage.sense, "start": 0, "end": usage.end, "text": usage.text}
        for word in words
        for usage in word.usages
    ]
    write_rows("out/assignments.tsv", rows)
    return result


def tab_of(tab, title):
    tab.locator(".tabs").get_by_role("link", name=title).click()
    expect(tab.locator(".tabs [aria-current]")).to_have_text(title)


def listed(tab):
    return tab.locator(".line .text").all_text_contents()
