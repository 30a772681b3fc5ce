"""The reports, in Chromium."""

from helpers import JAPANESE, read_rows, write
from playwright.sync_api import expect

from senseweave import verbs


def test_verbs(page):
    verbs(
        write("corpus.txt", "\n".join(row["text"] for row in read_rows(JAPANESE))), "積む", out="out", method="yokoyama"
    )
    tab = page()
    expect(tab.locator(".card")).to_have_count(2)
    assert tab.locator("img").evaluate("picture => picture.naturalWidth") > 100
