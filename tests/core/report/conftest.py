import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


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
