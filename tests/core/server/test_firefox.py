"""The served page and its offline copy, in Firefox."""

from pathlib import Path

import pytest
from browsers import MARKUP, PATIENCE, program
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from senseweave import Workbench


@pytest.fixture
def firefox(monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.implicitly_wait(PATIENCE / 1000)
        driver.set_window_size(1200, 900)
        yield driver


def test_editing_in_two_tabs_and_reading_the_copy(served, three_periods, firefox):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def shows(selector, text):
        wait = WebDriverWait(firefox, PATIENCE / 1000, 0.05, [StaleElementReferenceException])
        wait.until(lambda _: text in (find(selector).get_property("value") or find(selector).text), text)

    address = f"{served()}#word=cell"
    firefox.get(address)
    first = firefox.current_window_handle
    firefox.switch_to.new_window("tab")
    firefox.get(address)
    find("[aria-label='Name of 1']").send_keys(Keys.CONTROL, "a")
    find("[aria-label='Name of 1']").send_keys(f"細胞 {MARKUP}")
    ActionChains(firefox).click_and_hold(find(".tabs a:nth-child(2)")).pause(0.3).release().perform()
    shows("#count", "110 lines")
    find(".search").send_keys("lock")
    shows("#count", "30 of 110 lines")
    find(".kwic").click()
    ActionChains(firefox).key_down(Keys.SHIFT).send_keys(Keys.DOWN).key_up(Keys.SHIFT).send_keys("x").perform()
    shows("#count", "28 of 110 lines")

    firefox.switch_to.window(first)
    shows(".headword", "2 discarded")
    shows("[aria-label='Name of 1']", f"細胞 {MARKUP}")
    find("[aria-label='Edit 1']").send_keys(Keys.DOWN, Keys.DOWN, Keys.UP)
    find("[aria-label='Undo the latest']").click()
    shows(".headword", "110 usages")
    with Workbench("out") as bench:
        assert [step.is_undone for step in bench.history()] == [False, True]

    firefox.get(Path("out/report.html").absolute().as_uri() + "#word=cell&tab=periods")
    shows(".card h3", f"細胞 {MARKUP}")
    assert find("#shares").size["width"] > 400 and find(".card").value_of_css_property("border-left-width") == "4px"
