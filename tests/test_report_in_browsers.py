"""The page in real browsers: on a desktop, on a phone, by keyboard and on paper."""

import contextlib
import re
import subprocess

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from bs4 import BeautifulSoup
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.print_page_options import PrintOptions

from baskin77.reporting.paper.build import write_report
from tests import browsers
from tests.conftest import require
from tests.paper.pages import AGREEMENT

PHONE = 360, 660  # what a small phone shows of a page
LAPTOP = 1280, 800
ZOOMED = 640, 400  # the laptop at 200%
BOXES = """return [...document.querySelectorAll(arguments[0])].map(
    each => each.getBoundingClientRect().toJSON())"""


@pytest.fixture(scope="module")
def written(audit, tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("report"), audit, AGREEMENT, force=False)


@pytest.fixture(scope="module")
def started():
    """Starts each browser once, when it is first needed."""
    drivers = {}
    with contextlib.ExitStack() as stack:

        def driver(name):
            if name not in drivers:
                drivers[name] = stack.enter_context(getattr(browsers, name)())
            return drivers[name]

        yield driver


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def browser(request, started):
    return started(request.param)


def boxes(browser, selector):
    found = browser.execute_script(BOXES, selector)
    assert found, selector
    return found


def test_a_phone_shows_the_whole_abstract_at_once_and_hides_nothing(browser, written):
    width, height = PHONE
    browsers.visit(browser, written.index, PHONE)
    assert boxes(browser, "#abstract p")[-1]["bottom"] <= height
    for box in boxes(browser, "table, .panels svg, .key li, pre, p"):
        assert box["left"] >= 0 and box["right"] <= width
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    floating = """return [...document.querySelectorAll("nav, nav *, .up")].filter(
        each => ["fixed", "sticky"].includes(getComputedStyle(each).position)).length"""
    assert browser.execute_script(floating) == 0


def test_a_laptop_shows_the_abstract_with_its_figure_and_the_contents_beside(browser, written):
    browsers.visit(browser, written.index, LAPTOP)
    assert boxes(browser, "#figure-lead .panels")[0]["bottom"] <= LAPTOP[1]
    (contents,), (text,) = boxes(browser, "nav"), boxes(browser, "#abstract")
    assert contents["left"] >= 0 and contents["right"] <= text["left"]
    fortran, python = boxes(browser, "#MAIN0149 pre")
    assert fortran["top"] == python["top"] and fortran["right"] <= python["left"]


def test_zoomed_in_a_figure_is_one_column(browser, written):
    browsers.visit(browser, written.index, ZOOMED)
    assert len({box["left"] for box in boxes(browser, "#figure-lead .panels svg")}) == 1
    assert browser.execute_script("return document.documentElement.scrollWidth") <= ZOOMED[0]


def test_the_keyboard_reaches_the_contents_at_once(browser, written):
    browser.get(written.index.as_uri())
    ActionChains(browser).send_keys(Keys.TAB).perform()
    assert browser.switch_to.active_element.text == "Go to the contents"
    ActionChains(browser).send_keys(Keys.ENTER).pause(0.3).send_keys(Keys.TAB).perform()
    assert browser.switch_to.active_element.text == "1. His question"


def test_no_text_of_a_figure_is_cut_off(browser, written):
    cut_off = """return [...document.querySelectorAll("svg text")].filter(text => {
        const inner = text.getBoundingClientRect();
        const outer = text.closest("svg").getBoundingClientRect();
        return inner.left < outer.left - 1 || inner.right > outer.right + 1
            || inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
    }).map(text => text.textContent)"""
    for page in (written.index, *written.index.parent.glob("figures/*.svg")):
        browser.get(page.as_uri())
        assert boxes(browser, "svg text") and browser.execute_script(cut_off) == []


@pytest.mark.parametrize("name", ["chromium", "firefox"])  # WebKit's driver cannot print
def test_in_print_each_section_is_on_the_page_that_the_contents_give(
    name, started, written, tmp_path
):
    pdf = tmp_path / "report.pdf"
    browsers.print_to(started(name), written.index, pdf, PrintOptions.A4)
    text = subprocess.check_output([require("pdftotext"), "-layout", pdf, "-"], encoding="utf-8")
    pages = text.split("\f")[:-1]
    contents = BeautifulSoup(written.index.read_text("utf-8"), "html.parser").select("nav li")
    places = {item.a.text: int(item.span.text) for item in contents}
    for heading, page in places.items():
        assert re.search(rf"{re.escape(heading)} +{page}\b", pages[0]), heading
        assert re.search(rf"^ *{re.escape(heading)}$", pages[page - 1], re.MULTILINE), heading
    assert places["Appendix A. Every claim"] <= 11 and len(pages) <= 37
    assert all(len(page.split()) > 30 for page in pages[:-1])


@pytest.mark.parametrize(("size", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_the_accessibility_checker_finds_nothing(started, written, size, scheme):
    # The checker is slow on thousands of like rows, so it gets a few of each kind.
    thin = """for (const kind of [".entry", ".statement", ".blocks"])
        [...document.querySelectorAll(kind)].slice(3).forEach(each => each.remove())"""
    check = """axe.run().then(found => arguments[0](
        found.violations.map(each => [each.id, each.nodes[0].html])))"""
    browser = started("chromium")
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browsers.visit(browser, written.index, size)
    ground = browser.execute_script("return getComputedStyle(document.body).backgroundColor")
    assert (ground == "rgb(255, 255, 255)") == (scheme == "light")
    browser.execute_script(thin)
    browser.execute_script(AXE_SCRIPT)
    assert browser.execute_async_script(check) == []
