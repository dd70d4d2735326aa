"""Builds the reference site, and uses it in Chromium, offline.

Tests both import this and load it as a plugin, hence PYTEST_DONT_REWRITE.
"""

import importlib.util
import os
import sys
from urllib.parse import urlencode

import pytest

from support import PROGRAM, ROOT, missing, run, tool

BUILD = ROOT / "docs" / "site" / "build.py"
HITS = "#results .hits a"


def build_site(output, *arguments, status=0):
    for module in ("sphinx", "myst_parser", "furo", "sphinx_copybutton"):
        if not importlib.util.find_spec(module):
            missing(module)
    command = [sys.executable, "-B", BUILD, "--ptxspec", PROGRAM, "-o", output, *arguments]
    return run(*command, status=status)


class Browser:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, name, **parameters):
        query = f"?{urlencode(parameters)}" if parameters else ""
        self.driver.get(f"{(self.site / name).as_uri()}{query}")

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def find(self, selector):
        """Waits for the element."""
        return self.driver.find_element("css selector", selector)

    def follow(self, selector):
        """Clicks a link to another page, and waits for that."""
        from selenium.webdriver.support.expected_conditions import staleness_of
        from selenium.webdriver.support.wait import WebDriverWait

        link = self.find(selector)
        link.click()
        WebDriverWait(self.driver, 60, poll_frequency=0.05).until(staleness_of(link))

    def texts(self, selector):
        """Returns the texts of the visible elements that match."""
        code = """return [...document.querySelectorAll(arguments[0])]
                    .filter(e => e.checkVisibility()).map(e => e.textContent)"""
        return [" ".join(text.split()) for text in self.script(code, selector)]

    def search(self, query):
        self.open("search.html", q=query)
        return self.texts(HITS)

    def paste(self, text):
        """Pastes into the open page's filter and returns the hits. It is faster than search()."""
        code = """const field = document.querySelector("#filter [name=q]");
                  field.value = arguments[0];
                  field.dispatchEvent(new Event("input", {bubbles: true}));
                  return [...document.querySelectorAll(arguments[1])].map(e => e.textContent);"""
        return self.script(code, text, HITS)

    def choose(self, field, value):
        self.find(f'#filter [name={field}] option[value="{value}"]').click()

    def set_width(self, width):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def set_system_colours(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if not importlib.util.find_spec("selenium"):
        missing("selenium")
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = str(tool("chromium"))
    for flag in [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--disable-smooth-scrolling",
        f"--user-data-dir={tmp_path_factory.mktemp('profile')}",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(service=Service(str(tool("chromedriver"))), options=options) as driver:
        driver.set_network_conditions(offline=True, latency=0, throughput=0)
        driver.implicitly_wait(30)
        yield driver


@pytest.fixture
def page(chromium, site):
    """A wide browser for the module's `site`. No test may leave an error in its console."""
    browser = Browser(chromium, site)
    browser.set_width(1400)
    browser.set_system_colours("light")
    yield browser
    if chromium.current_url.startswith("file:"):
        browser.script("localStorage.clear()")  # It has the theme and Sphinx's last search.
    errors = chromium.get_log("browser")
    assert not errors, errors
