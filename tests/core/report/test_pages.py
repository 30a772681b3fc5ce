"""The reports, in Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import JAPANESE, read_rows, write
from playwright.sync_api import expect, sync_playwright

from senseweave import verbs


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    """Open `out/report.html`, and fail on any script error or request for another file."""
    tab, faults = browser.new_page(), []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on(
        "request",
        lambda request: "report.html" in request.url or request.url.startswith("data:") or faults.append(request.url),
    )
    yield lambda: tab.goto(Path("out/report.html").absolute().as_uri()) and tab
    tab.close()
    assert faults == []


def test_verbs(page):
    verbs(
        write("corpus.txt", "\n".join(row["text"] for row in read_rows(JAPANESE))), "積む", out="out", method="yokoyama"
    )
    tab = page()
    expect(tab.locator(".card")).to_have_count(2)
    assert tab.locator("img").evaluate("picture => picture.naturalWidth") > 100
