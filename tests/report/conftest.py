"""A made-up study that fills every section of the report, and a real browser to read the page."""

import csv
import io
import os
import shutil
from urllib.request import urlopen

import numpy as np
import pytest
from selenium import webdriver
from selenium.webdriver.support.ui import Select, WebDriverWait
from support import load_scores, write_csv

from wsdb import Warehouse

BROWSER_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1280,900"
)
KINDS = dict.fromkeys(["s1", "s2", "s3", "s4"], "similarity") | {"r1": "relatedness"}


@pytest.fixture(scope="session")
def study(empty_file, tmp_path_factory):
    """Twelve methods, m0 the best, and a combination. `gappy` misses pairs, and `rare` was run on r1 alone."""
    folder = tmp_path_factory.mktemp("study")
    warehouse, random = Warehouse(shutil.copy(empty_file, folder)), np.random.default_rng(0)
    for dataset, kind in KINDS.items():
        ratings = (random.uniform(1, 9, (120, 1)) + random.normal(0, 1, (120, 5))).round()
        gold, words = ratings.mean(axis=1), [(f"{dataset}left{row}", f"{dataset}right{row}") for row in range(120)]
        scores = {f"m{no}": gold + random.normal(0, 0.7 + 0.5 * no, 120) for no in range(11)}
        scores["gappy"] = np.where(np.arange(120) % 4, gold**3 + random.normal(0, 150, 120), np.nan)
        if dataset == "r1":
            scores["rare"] = -gold + random.normal(0, 2, 120)
            header = ["word1", "word2", "mean", "relation", *(f"rater{no}" for no in range(1, 6))]
            lines = [[*words[row], gold[row], ["kin", "foe"][row % 2], *ratings[row]] for row in range(120)]
            warehouse.ingest_dataset(write_csv(folder / "r1.csv", header, lines), kind=kind)
        load_scores(warehouse, dataset, gold, scores, words, kind=kind)
    warehouse.combine(["m1", "m2"], name="both")
    return warehouse


@pytest.fixture(scope="session")
def study_page(study):
    return study.report(study.path.with_name("report.html"))


@pytest.fixture(scope="session")
def chromium():
    binary, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (binary and driver):
        pytest.skip("chromium and chromedriver are not on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in BROWSER_FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, *, scripts=True, width=1280, media="screen", scheme="light"):
        command = self.driver.execute_cdp_cmd
        command("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        command("Emulation.setDeviceMetricsOverride", screen)
        colours = {"name": "prefers-color-scheme", "value": scheme}
        command("Emulation.setEmulatedMedia", {"media": media, "features": [colours]})
        self.driver.get("about:blank")
        self.driver.get_log("performance")
        self.driver.get(path.resolve().as_uri())
        if scripts and self.all("#pairs"):
            self.wait(lambda: self.text("#drill-summary"))

    def wait(self, condition):
        WebDriverWait(self.driver, 20, 0.02).until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.one(selector).text

    def click(self, selector, text):
        found = next(element for element in self.all(selector) if element.text.split("\n")[0] == text)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        found.click()

    def table(self, selector):
        """The cells that a reader sees in the body of the tables under `selector`."""
        return self.driver.execute_script(
            """return [...document.querySelectorAll(arguments[0] + " tbody tr")].filter((row) => row.checkVisibility())
                .map((row) => [...row.cells].filter((cell) => !cell.hidden).map((cell) => cell.innerText.trim()))""",
            selector,
        )

    def download(self, link):
        """The rows of the CSV file behind a link, which holds it as a data: address."""
        address = link.get_attribute("href")
        assert address.startswith("data:text/csv")
        with urlopen(address) as file:
            return list(csv.reader(io.StringIO(file.read().decode("utf-8-sig"), newline="")))

    def drill(self, method, dataset):
        for name, value in [("method", method), ("dataset", dataset)]:
            menu = Select(self.one(f"#drill-{name}"))
            menu.select_by_index([option.get_attribute("value") for option in menu.options].index(value))
        self.wait_for_pairs(method, dataset)

    def wait_for_pairs(self, method, dataset):
        openings = (f"{method} on {dataset}:", f"{method} was not run on {dataset}.")
        self.wait(lambda: self.text("#drill-summary").startswith(openings))


@pytest.fixture
def page(chromium):
    """Whatever a test does with it, the browser's console must stay empty."""
    yield Page(chromium)
    assert chromium.get_log("browser") == []
